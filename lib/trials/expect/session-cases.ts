import { asCode } from "@/lib/schema/wording";
import type { Session, Test } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import type { TestCase } from "../case";
import { WantedCall } from "./arguments";
import { judgeAttempt } from "./judge";

export const nameOf = ({ name }: Test, position: number): string => name.trim() || `Test ${position + 1}`;

/** A case for each of the session's tests, in order. It throws, naming the test, if one cannot be read. */
export function casesOf(session: Session): TestCase[] {
  return (session.tests ?? []).map((test, position) => {
    const id = nameOf(test, position);
    try {
      const wanted = test.calls.map((call) => new WantedCall(call));
      return {
        id,
        session: { ...session, head: test.after },
        finishesLoop: test.outcome !== undefined,
        judge: (attempt, runner) => judgeAttempt(wanted, test.outcome, attempt, runner),
      };
    } catch (error) {
      throw new Error(`The test “${id}” cannot be read. ${(error as Error).message}`);
    }
  });
}

/** How the tests differ from Run, where that can matter. */
export function loopNotes({ tests = [], tools }: Session): string[] {
  if (!tests.some(({ outcome }) => outcome)) return [];
  return tools
    .filter(({ enabled }) => enabled)
    .flatMap(({ definition, permission, mcp }) => {
      const tool = asCode(toolLabel(definition));
      return [
        ...(mcp ? [`${tool} is an MCP server's. In a test its mock answers, and the server is not called.`] : []),
        ...(permission?.mode === "ask" ? [`${tool} asks first. In a test it is approved, and its mock answers.`] : []),
      ];
    });
}
