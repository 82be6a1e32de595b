import { parseExpressionAt } from "acorn";
import { readProgram } from "@/lib/loop/mocks/function/program";
import type { CodeWriter } from "../syntax/code-writer";

/** A function mock is JavaScript, which strict TypeScript would refuse, so it stays text and is evaluated. */
export function javaScriptStatement(code: CodeWriter, typed: string): string {
  const { body, problem } = readProgram(typed);
  if (body === undefined) return code.failure(problem);
  code.needs.add("evaluate");
  const trimmed = typed.trim().replace(/;$/, "");
  const source = isOneFunction(trimmed) ? `return ${trimmed};` : body;
  return `return evaluate(${code.string(`\n${source}\n`)}, args, call);`;
}

function isOneFunction(source: string): boolean {
  try {
    const { type, start, end } = parseExpressionAt(source, 0, { ecmaVersion: "latest" });
    return type.endsWith("FunctionExpression") && start === 0 && end === source.length;
  } catch {
    return false;
  }
}

export const EVALUATE = `/** Runs a mock that was written in JavaScript. Replace it with your own code. */
async function evaluate(source: string, args: Args, callNumber: number): Promise<unknown> {
  const globals = { args, callNumber, console, module: {} };
  try {
    let value = await runInNewContext("(async () => {" + source + "})()", globals);
    if (typeof value === "function") value = await value(args, { callNumber });
    if (value === undefined) throw new Error("The mock returned nothing.");
    // JSON.stringify refuses a BigInt, so one goes back as a string with every digit.
    return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part)));
  } catch (thrown: any) {
    // An error from another context is not an instance of this one's Error.
    throw new Error(thrown?.message ?? (typeof thrown === "string" ? thrown : JSON.stringify(thrown)));
  }
}`;
