import type { Runner } from "@/lib/loop/runner";
import { type ContractTerms, isAsExpected, reasonsForRejecting, rowAsCall, whyUnchecked } from "@/lib/rules/contract";
import { hasFailed } from "@/lib/rules/verdict";
import { asCode } from "@/lib/schema/wording";
import type { ContractRow, Session } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { type CaseResult, emptyResult, withScore } from "./case-result";
import { excerpt } from "./excerpt";

/** A row of a tool's contract table. It needs no model, so it runs once. */
export interface ContractCase extends ContractRow {
  id: string;
  terms: ContractTerms;
}

/** It throws if a tool that has rows cannot be read. */
export function contractCasesOf({ tools, settings }: Session): ContractCase[] {
  return tools.flatMap(({ definition: text, contract = [] }) => {
    if (contract.length === 0) return [];
    const { definition, problem } = readDefinition(text);
    if (!definition) throw new Error(`The tool ${asCode(toolLabel(text))} cannot be read: ${problem.message}.`);
    const { name, parameters } = definition;
    const terms = { name, parameters, coerces: settings.validation === "coercing" };
    return contract.map((row, position) => ({ ...row, terms, id: `${name} contract, row ${position + 1}` }));
  });
}

/** After a row that cannot be checked, its tool's other rows are not tried: each could take as long. */
export async function checkContracts(cases: ContractCase[], runner: Runner): Promise<CaseResult[]> {
  const obstacles = new Map<ContractTerms, string>();
  const results: CaseResult[] = [];
  for (const row of cases) {
    try {
      if (!obstacles.has(row.terms)) results.push(await checkRow(row, runner));
    } catch (error) {
      obstacles.set(row.terms, (error as Error).message);
    }
    const obstacle = obstacles.get(row.terms);
    if (obstacle) results.push({ ...emptyResult(row.id, 1), obstacle });
  }
  return results;
}

async function checkRow({ id, terms, payload, expected }: ContractCase, runner: Runner): Promise<CaseResult> {
  const verdict = await runner.check("call", rowAsCall(terms, payload));
  const obstacle = whyUnchecked(verdict);
  if (obstacle) throw new Error(obstacle);
  const passed = isAsExpected(expected, verdict, terms.coerces);
  const [wanted, got] = hasFailed(verdict) ? ["accepted", "rejected"] : ["rejected", "accepted"];
  const reason = [`Expected ${excerpt(payload)} to be ${wanted}, and it was ${got}.`, ...reasonsForRejecting(verdict)];
  return withScore(emptyResult(id, 1), { passed, reasons: passed ? [] : [reason.join(" ")], scores: {} });
}
