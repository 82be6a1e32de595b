import type { BfclCase } from "@/lib/import/bfcl/types";
import { callsOf } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import type { TestCase } from "../case";
import { faultsOf, scoreOf } from "./score";
import { type ModelSetup, sessionOf } from "./session";

export function testCaseOf(bfcl: BfclCase, model?: ModelSetup): TestCase {
  return {
    id: bfcl.id,
    session: sessionOf(bfcl, model),
    judge: async ({ turn }) => scoreOf(bfcl, faultsOf(bfcl, callsOf(readingOf(turn)))),
  };
}
