import { withMessageDraft } from "@/lib/session/drafts";
import { DEFAULT_RUN_LIMIT } from "@/lib/session/limits";
import { answerOne, type CallPause, type Watch } from "./answer";
import { type Cancelled, callModel } from "./call-model";
import { type NextAction, nextAction } from "./next-action";
import type { LoopHost } from "./runner";

/** Why the loop is handed back to a person before the model is done. */
export type Pause = Cancelled | { kind: "needs-message" } | CallPause | { kind: "run-limit"; limit: number };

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
  return move(host, nextAction(host.session()), { invalidCalls: false, repeatedCalls: false });
}

/** Moves until the model is done, a request fails, or a person is needed. */
export async function run(host: LoopHost): Promise<Pause | undefined> {
  const limit = host.session().settings.runLimit ?? DEFAULT_RUN_LIMIT;
  let modelTurns = 0;
  let action = nextAction(host.session());
  do {
    if (action.kind !== "answer" && ++modelTurns > limit) return { kind: "run-limit", limit };
    // Pressing Run on a repeated call is how a person lets it through.
    const pause = await move(host, action, { invalidCalls: true, repeatedCalls: modelTurns > 0 });
    if (pause) return pause;
    action = nextAction(host.session());
  } while (!host.signal.aborted && (action.kind === "answer" || action.kind === "call-model"));
}

async function move(host: LoopHost, action: NextAction, watch: Watch): Promise<Pause | undefined> {
  switch (action.kind) {
    case "start":
    case "done":
      return send(host);
    case "call-model":
      return callModel(host, action.parent);
    case "retry":
      return action.turn.parent === null ? send(host) : callModel(host, action.turn.parent);
    case "answer":
      return answerOne(host, action.waiting, watch);
  }
}
