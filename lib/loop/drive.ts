import { hasFailed } from "@/lib/rules/verdict";
import { withMessageDraft } from "@/lib/session/drafts";
import { DEFAULT_RUN_LIMIT } from "@/lib/session/limits";
import type { CallKey } from "@/lib/session/types";
import { type Cancelled, callModel } from "./call-model";
import { type NextAction, nextAction } from "./next-action";
import { answerCall, readyAnswer } from "./results";
import type { LoopHost } from "./runner";
import { verdictOn } from "./verdicts";

/** Why the loop is handed back to a person before the model is done. */
export type Pause =
  | Cancelled
  | { kind: "needs-message" }
  | { kind: "needs-result" | "invalid-call"; call: CallKey; name: string }
  | { kind: "run-limit"; limit: number };

/** Adds the typed message and gets one model turn. */
export async function send(host: LoopHost): Promise<Pause | undefined> {
  const { drafts, head } = host.session();
  if (!drafts.message.trim()) return { kind: "needs-message" };
  return callModel(host, head, {
    text: drafts.message,
    withoutDraft: (session) => (session.drafts.message === drafts.message ? withMessageDraft(session, "") : session),
  });
}

/** One move: a request with its response, or one result. */
export function step(host: LoopHost): Promise<Pause | undefined> {
  return move(host, nextAction(host.session()), { pausesOnInvalid: false });
}

/** Moves until the model is done, a request fails, or a person is needed. */
export async function run(host: LoopHost): Promise<Pause | undefined> {
  const limit = host.session().settings.runLimit ?? DEFAULT_RUN_LIMIT;
  let modelTurns = 0;
  let action = nextAction(host.session());
  do {
    if (action.kind !== "answer" && ++modelTurns > limit) return { kind: "run-limit", limit };
    const pause = await move(host, action, { pausesOnInvalid: true });
    if (pause) return pause;
    action = nextAction(host.session());
  } while (!host.signal.aborted && (action.kind === "answer" || action.kind === "call-model"));
}

async function move(
  host: LoopHost,
  action: NextAction,
  options: { pausesOnInvalid: boolean },
): Promise<Pause | undefined> {
  switch (action.kind) {
    case "start":
    case "done":
      return send(host);
    case "call-model":
      return callModel(host, action.parent);
    case "retry":
      return callModel(host, action.turn.parent);
    case "answer":
      return answerOne(host, action, options.pausesOnInvalid);
  }
}

/** Answers the first waiting call that can be answered without a person. */
async function answerOne(
  host: LoopHost,
  { turn, waiting }: NextAction & { kind: "answer" },
  pausesOnInvalid: boolean,
): Promise<Pause | undefined> {
  let pause: Pause | undefined;
  for (const waitingCall of waiting) {
    const { key, call } = waitingCall;
    const answer = readyAnswer(host.session(), waitingCall);
    const needsVerdict = pausesOnInvalid && answer?.source !== "hand-written";
    if (needsVerdict && hasFailed(await verdictOn(host.runner, host.session().texts, turn, call))) {
      pause ??= { kind: "invalid-call", call: key, name: call.name };
    } else if (!answer) pause ??= { kind: "needs-result", call: key, name: call.name };
    else {
      if (!host.signal.aborted) host.update((session) => answerCall(session, key, answer));
      return undefined;
    }
  }
  return pause;
}
