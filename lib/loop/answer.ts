import { repeatedFailure } from "@/lib/rules/history/repeated-call";
import { hasFailed } from "@/lib/rules/verdict";
import { resultDraft } from "@/lib/session/drafts";
import { contentOf, hasContent } from "@/lib/session/result-content";
import { branchTo, sameCall } from "@/lib/session/tree";
import type { AssistantTurn, CallKey, ResultContent, Session } from "@/lib/session/types";
import type { Cancelled } from "./call-model";
import { conversationOf } from "./conversation";
import { hasMock } from "./mocks/mock";
import { runMock } from "./mocks/run-mock";
import { type PlacedCall, placedCalls } from "./next-action";
import { type Answer, answerCall, denial, outputSchemaOf, toolNamed } from "./results";
import type { LoopHost } from "./runner";
import { type Judgement, judgeCall, mcpStandingOf, receivedArguments } from "./verdicts";

/** Why a call needs a person. `message` is the account of the mock or the server. */
export interface CallPause {
  kind:
    | "needs-result"
    | "no-tool"
    | "needs-approval"
    | "invalid-call"
    | "repeated-call"
    | "mock-failed"
    | "server-failed"
    | "not-connected";
  call: CallKey;
  name: string;
  message?: string;
}

/** Run watches for more than Step, where each move is a person's choice. */
export interface Watch {
  invalidCalls: boolean;
  repeatedCalls: boolean;
}

export type Choice =
  | { kind: "mock" }
  /** Choosing the server is the approval, which is therefore never stored and holds for one try. */
  | { kind: "server" }
  | { kind: "error" }
  | { kind: "written"; content: ResultContent }
  | { kind: "deny"; reason?: string };

type Outcome = Answer | CallPause | Cancelled;

const pauseOn = ({ key, call }: PlacedCall, kind: CallPause["kind"], message?: string): CallPause => ({
  kind,
  call: key,
  name: call.name,
  message,
});

/** Answers the first waiting call that can be answered without a person. */
export async function answerOne(
  host: LoopHost,
  waiting: PlacedCall[],
  watch: Watch,
): Promise<CallPause | Cancelled | undefined> {
  let first: CallPause | Cancelled | undefined;
  for (const placed of waiting) {
    const pause = await settle(host, placed, (judgement) => decide(host, placed, judgement, watch));
    if (!pause || ["cancelled", "mock-failed", "server-failed"].includes(pause.kind)) return pause;
    first ??= pause;
  }
  return first;
}

/** Answers a call as a person has chosen to, valid or not. The permission still holds for whatever would run it. */
export function answerAsChosen(
  host: LoopHost,
  placed: PlacedCall,
  choice: Choice,
): Promise<CallPause | Cancelled | undefined> {
  return settle(host, placed, async (judgement) => {
    const { allowed } = judgement;
    if (allowed.kind === "denied") return denial(allowed.reason);
    if (choice.kind === "deny") return denial(choice.reason?.trim() || "The user did not approve this call.");
    if (choice.kind === "error") return validationError(judgement);
    if (choice.kind === "server") return fromServer(host, placed, judgement);
    if (allowed.kind === "asks") return pauseOn(placed, "needs-approval");
    return choice.kind === "mock" ? fromMock(host, placed, judgement) : byHand(choice.content);
  });
}

const byHand = (content: ResultContent): Answer => ({ ...contentOf(content), source: "hand-written" });

async function settle(
  host: LoopHost,
  placed: PlacedCall,
  choose: (judgement: Judgement) => Promise<Outcome>,
): Promise<CallPause | Cancelled | undefined> {
  const judgement = await judgeCall(host.runner, host.session(), placed);
  const outcome = host.signal.aborted ? undefined : await choose(judgement);
  // What a server has really done is kept, even if Stop came just after it.
  const hasRun = outcome !== undefined && "mcp" in outcome;
  if (!outcome || (host.signal.aborted && !hasRun)) return { kind: "cancelled" };
  if ("kind" in outcome) return outcome;
  host.update(
    (session) => answerCall(session, placed.key, givenUnder(judgement, outcome)),
    hasRun ? undefined : "soon",
  );
  return undefined;
}

async function decide(host: LoopHost, placed: PlacedCall, judgement: Judgement, watch: Watch): Promise<Outcome> {
  const session = host.session();
  const { allowed } = judgement;
  const draft = resultDraft(session, placed.key);
  const typed = draft && hasContent(draft) ? draft : undefined;
  if (watch.repeatedCalls && !typed && repeatsFailure(session, placed.key)) return pauseOn(placed, "repeated-call");
  if (allowed.kind === "denied") return denial(allowed.reason);
  if (hasFailed(judgement) && !typed) {
    if (session.settings.onInvalid === "send-error") return validationError(judgement);
    if (watch.invalidCalls) return pauseOn(placed, "invalid-call");
  }
  if (allowed.kind === "asks") return pauseOn(placed, "needs-approval");
  if (typed) return byHand(typed);
  const isTrusted = mcpStandingOf(host.runner, toolNamed(session.tools, placed.call.name)) === "trusted";
  // A stored approval lets a mock or a person answer, and never the server.
  return isTrusted && allowed.kind === "allowed"
    ? fromServer(host, placed, judgement)
    : fromMock(host, placed, judgement);
}

async function fromServer(host: LoopHost, placed: PlacedCall, judgement: Judgement): Promise<Outcome> {
  const { runner, signal } = host;
  const tool = toolNamed(host.session().tools, placed.call.name);
  if (!tool?.mcp || !runner.realTools?.standing(tool.mcp)) return pauseOn(placed, "not-connected");
  const argumentsText = receivedArguments(placed.call, judgement);
  const outcome = await runner.realTools.call({ key: placed.key, origin: tool.mcp, argumentsText }, signal);
  if (outcome.kind === "failed") return pauseOn(placed, "server-failed", outcome.message);
  const { content, how, exchange } = outcome;
  const wasAsked = judgement.allowed.kind === "asks";
  return { ...content, source: "mcp", mcp: exchange, ...(how && { how }), ...(wasAsked && { permission: "approved" }) };
}

function repeatsFailure(session: Session, key: CallKey): boolean {
  const { items, calls } = conversationOf({ ...session, head: key.turn });
  const [position = -1] = [...calls].find(([, placed]) => sameCall(placed.key, key)) ?? [];
  return repeatedFailure(items, position) !== undefined;
}

async function fromMock(host: LoopHost, placed: PlacedCall, judgement: Judgement): Promise<Outcome> {
  const { runner, signal } = host;
  const session = host.session();
  const tool = toolNamed(session.tools, placed.call.name);
  if (!tool) return pauseOn(placed, "no-tool");
  if (!tool.mock || !hasMock(tool.mock)) {
    return pauseOn(placed, tool.mcp && !mcpStandingOf(runner, tool) ? "not-connected" : "needs-result");
  }
  const request = {
    mock: tool.mock,
    argumentsText: receivedArguments(placed.call, judgement),
    outputSchema: outputSchemaOf(tool),
    earlierCalls: timesMocked(session, placed.call.name),
  };
  const outcome = await runMock(request, (asked) => runner.evaluateMock(asked, signal), signal);
  if (outcome.kind === "failed") return pauseOn(placed, "mock-failed", outcome.message);
  if (outcome.kind === "no-answer") return pauseOn(placed, "needs-result", outcome.reason);
  return { ...contentOf(outcome.content), source: "mock", ...(outcome.how && { how: outcome.how }) };
}

/** Counted along the branch, so a sequence stands at the same step after a reload, in a link and on a retry. */
function timesMocked({ turns, head }: Session, name: string): number {
  const nameOf = ({ turn, index }: CallKey): string | undefined =>
    placedCalls(turns[turn] as AssistantTurn)[index]?.call.name;
  const mocked = branchTo(turns, head).filter(
    (turn) => turn.kind === "result" && turn.source === "mock" && nameOf(turn.call) === name,
  );
  return mocked.length;
}

/** Tells the model what was wrong with its call. */
function validationError({ feedback }: Judgement): Answer {
  return { text: `Error: ${feedback ?? "The call is not valid."}`, isError: true, source: "validation" };
}

/** An answer records the policy and the permission that it was given under, since both can change afterwards. */
function givenUnder({ coerces, allowed: { kind } }: Judgement, answer: Answer): Answer {
  const permission = kind === "asks" ? "undecided" : kind;
  return { ...(coerces && { coerced: true }), ...(permission !== "allowed" && { permission }), ...answer };
}
