import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import type { ExpectedArgument, ExpectedCall, Session, Test } from "@/lib/session/types";

export function expected(
  name: string,
  values: Record<string, string | [ExpectedArgument["kind"], string?]>,
): ExpectedCall {
  const listed = Object.entries(values).map(([key, given]): ExpectedArgument => {
    const [kind, value = ""] = typeof given === "string" ? (["exact", given] as const) : given;
    return { name: key, kind, value };
  });
  return { name, arguments: listed };
}

export const PARIS = expected("get_weather", { city: '"Paris"', unit: '"celsius"' });

/** The first visit's session with its question asked, and tests that start there. */
export function sessionWith(tests: Partial<Test>[], fields: Partial<Session> = {}): Session {
  const example = exampleSession();
  const asked = addTurn(example, null, { kind: "user", text: example.drafts.message });
  return { ...asked, tests: tests.map((test) => ({ name: "weather", after: 0, calls: [PARIS], ...test })), ...fields };
}

/** An OpenAI Chat response: an answer, or calls with their names and argument texts. */
export function chatBody(reply: string | [string, string][]): string {
  const isAnswer = typeof reply === "string";
  const calls = (isAnswer ? [] : reply).map(([name, text], index) => ({
    id: `call_${index}`,
    type: "function",
    function: { name, arguments: text },
  }));
  const message = { role: "assistant", ...(isAnswer ? { content: reply } : { tool_calls: calls }) };
  return JSON.stringify({ choices: [{ index: 0, message, finish_reason: isAnswer ? "stop" : "tool_calls" }] });
}
