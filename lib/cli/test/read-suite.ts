import type { TestCase } from "@/lib/trials/case";
import { type ContractCase, contractCasesOf } from "@/lib/trials/expect/contracts";
import { casesOf, loopNotes } from "@/lib/trials/expect/session-cases";
import { openInput, sessionIn } from "../open-session";
import { bfclCasesOf } from "./bfcl-cases";

/** What one file or link holds. The command puts its own model into each case's session. */
export interface Suite {
  cases: TestCase[];
  contracts: ContractCase[];
  /** Printed before the run. */
  notes: string[];
  /** Its cases are BFCL's, whose share of passes is a score. */
  isBfcl?: boolean;
}

/** Every kind of input becomes a suite here. It throws with a message for the user. */
export async function readSuite(input: string): Promise<Suite> {
  const imported = await openInput(input);
  if (imported.kind === "bfcl")
    return { cases: await bfclCasesOf(imported.file, input), contracts: [], notes: [], isBfcl: true };
  const session = sessionIn(imported);
  return { cases: casesOf(session), contracts: contractCasesOf(session), notes: loopNotes(session) };
}
