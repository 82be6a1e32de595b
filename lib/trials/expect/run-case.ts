import { answerOne, type CallPause } from "@/lib/loop/answer";
import { nextAction, type PlacedCall } from "@/lib/loop/next-action";
import { ownHost, type Surroundings } from "@/lib/loop/own-host";
import type { LoopHost } from "@/lib/loop/runner";
import { judgeCall } from "@/lib/loop/verdicts";
import { type Failure, failureOf } from "@/lib/models/failure";
import { asCode } from "@/lib/schema/wording";
import { withDecision } from "@/lib/session/drafts";
import { DEFAULT_RUN_LIMIT } from "@/lib/session/limits";
import type { ModelTurn, Session } from "@/lib/session/types";
import type { Score, TestCase } from "../case";
import { askPatiently, type Throttle } from "../patient";

/** No answer came, which says nothing of the model. `refused` would happen again. */
export type Unanswered = { kind: "failed" | "refused"; failure: Failure; turn: ModelTurn };

export type CaseRun = { kind: "scored"; score: Score; session: Session } | Unanswered | { kind: "cancelled" };

type LoopEnd = { kind: "ended"; unfinished?: string } | Unanswered | { kind: "cancelled" };

/** Runs a case once. It throws, with a message for the user, if no request can be made or the judge cannot tell. */
export async function runCase(testCase: TestCase, surroundings: Surroundings, throttle: Throttle): Promise<CaseRun> {
  const runner = { ...surroundings.runner, realTools: undefined };
  const host = ownHost({ ...testCase.session, drafts: { message: "", results: [] } }, { ...surroundings, runner });
  const first = await askPatiently(host, throttle);
  if (first.kind !== "answered") return first;
  const rejection = rejectionOf(first.turn);
  if (rejection) {
    return {
      kind: "scored",
      score: { passed: false, reasons: [rejection], scores: { valid: false } },
      session: host.session(),
    };
  }
  const end: LoopEnd = testCase.finishesLoop ? await finishLoop(host, throttle) : { kind: "ended" };
  if (end.kind !== "ended") return end;
  const session = host.session();
  const score = await testCase.judge({ session, turn: first.turn, unfinished: end.unfinished }, runner);
  return { kind: "scored", score, session };
}

/** Some providers check the model's call themselves, and send an error in its place. */
function rejectionOf(answered: ModelTurn): string | undefined {
  const failure = failureOf(answered);
  return failure && `The provider rejected the call that the model wrote: ${failure.words}`;
}

async function finishLoop(host: LoopHost, throttle: Throttle): Promise<LoopEnd> {
  const limit = host.session().settings.runLimit ?? DEFAULT_RUN_LIMIT;
  for (let modelTurns = 1; ;) {
    const action = nextAction(host.session());
    if (action.kind === "done") return { kind: "ended" };
    if (action.kind === "retry") return { kind: "ended", unfinished: rejectionOf(action.turn) };
    if (action.kind === "answer") {
      const [placed] = action.waiting;
      await approve(host, placed);
      const stop = await answerOne(host, [placed], { invalidCalls: true, repeatedCalls: true });
      if (stop) return stop.kind === "cancelled" ? stop : { kind: "ended", unfinished: whyStopped(stop) };
    } else {
      if (++modelTurns > limit) return { kind: "ended", unfinished: `It reached its limit of ${limit} model turns.` };
      const attempt = await askPatiently(host, throttle);
      if (attempt.kind !== "answered") return attempt;
    }
  }
}

/** Only a mock can answer, so asking first protects nothing. A deny rule that cannot be applied still stops the call. */
async function approve(host: LoopHost, placed: PlacedCall): Promise<void> {
  const { allowed } = await judgeCall(host.runner, host.session(), placed);
  if (allowed.kind !== "asks" || allowed.why) return;
  host.update((session) => withDecision(session, placed.key, { isApproved: true }));
}

function whyStopped({ kind, name, message }: CallPause): string {
  const tool = asCode(name);
  switch (kind) {
    case "invalid-call":
      return `It stopped at an invalid call of ${tool}.`;
    case "repeated-call":
      return `The model kept repeating a failing call of ${tool}.`;
    case "no-tool":
      return `The model called ${tool}, and there is no such tool.`;
    case "needs-approval":
      return `The deny rules of ${tool} could not be applied to its call.`;
    case "not-connected":
      return `${tool} has no mock, and a test never calls an MCP server.`;
    default:
      return message ? `The mock of ${tool} gave no result. ${message}` : `${tool} has no mock.`;
  }
}
