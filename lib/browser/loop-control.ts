import { create } from "zustand";
import type { Choice } from "@/lib/loop/answer";
import type { Pause } from "@/lib/loop/drive";
import { nextAction, type PlacedCall } from "@/lib/loop/next-action";
import type { LoopHost } from "@/lib/loop/runner";
import type { NotReady } from "@/lib/models/compose/plan";
import { editedTurns, withEditDraft } from "@/lib/session/drafts";
import type { AssistantTurn, ModelTurn, UserTurn } from "@/lib/session/types";
import { accessFor } from "./access";
import { confirmEndpoint } from "./endpoint-consent";
import { GatheredChanges } from "./gathered-changes";
import { beginLive, endLive, extendLive } from "./live-store";
import { currentSession, useSession } from "./session-store";
import { keepProgress } from "./storage/autosave";
import { useView } from "./view-store";
import { workerRunner } from "./workers/clients";

/** Why the last move did not go further. */
export type Halt =
  | Pause
  | { kind: "answer-first"; name: string }
  | { kind: "edit-open"; turn: number }
  | { kind: "not-ready"; message: string; place?: NotReady["place"] };

export const useLoop = create<{ busy: boolean; halt?: Halt }>(() => ({ busy: false }));

export const loadMoves = (): Promise<typeof import("./moves")> => import("./moves");

type Move = (host: LoopHost, moves: typeof import("./moves")) => Promise<Pause | undefined>;

let moving: { controller: AbortController; finished: Promise<void> } | undefined;

let held: Promise<unknown> = Promise.resolve();

export function holdLoopUntil(ready: Promise<unknown>): void {
  held = ready;
}

function hostFor(signal: AbortSignal, gathered: GatheredChanges): LoopHost {
  return {
    runner: workerRunner,
    signal,
    session: () => gathered.session(),
    update(change, when) {
      gathered.add(change);
      if (when !== "soon") gathered.publish();
    },
    access: accessFor,
    confirm: confirmEndpoint,
    onRequest(turnId) {
      beginLive(turnId);
      useView.setState(({ wireTab }) => ({
        wireTurn: undefined,
        pointedAt: undefined,
        wireTab: wireTab === "paste" || wireTab === "mcp" ? "response" : wireTab,
      }));
    },
    onProgress(turnId, progress) {
      extendLive(progress);
      keepProgress(currentSession().turns[turnId] as ModelTurn, progress);
    },
    onEnd: ({ exchange }) => endLive(exchange.response),
  };
}

/** A `quick` move often ends before anything is painted, and showing it as busy would only draw the page twice. */
export function start(move: Move, pace?: "quick"): void {
  if (moving || !useSession.getState().isReady) return;
  const controller = new AbortController();
  const gathered = new GatheredChanges();
  const showBusy = (): void => useLoop.setState({ busy: true, halt: undefined });
  const timer = pace === "quick" ? setTimeout(showBusy) : undefined;
  if (!pace) showBusy();
  // What holds the loop may itself be waiting for it to stop, as a link that is being opened does.
  const stopped = new Promise((resolve) => controller.signal.addEventListener("abort", resolve));
  const finished = Promise.all([loadMoves(), Promise.race([held, stopped])])
    .then(([moves]) => (controller.signal.aborted ? undefined : move(hostFor(controller.signal, gathered), moves)))
    .catch(({ message, place }: Error & Partial<NotReady>): Halt => ({ kind: "not-ready", message, place }))
    .then((halt) => {
      clearTimeout(timer);
      gathered.publish();
      moving = undefined;
      endLive();
      useLoop.setState({ busy: false, halt });
    });
  moving = { controller, finished };
}

/** Whatever came next would stand under an open edit, as if it were a reaction to it. */
function goOn(move: Move): void {
  const [turn] = editedTurns(currentSession());
  if (turn === undefined) start(move);
  else if (!moving) useLoop.setState({ halt: { kind: "edit-open", turn } });
}

export function sendMessage(): void {
  const action = nextAction(currentSession());
  if (action.kind !== "answer") goOn((host, { send }) => send(host));
  else if (!moving) useLoop.setState({ halt: { kind: "answer-first", name: action.waiting[0].call.name } });
}

export const stepLoop = (): void => goOn((host, { step }) => step(host));
export const runLoop = (): void => goOn((host, { run }) => run(host));

/** Resolves when the call has its result, or has turned out to need something else. */
export async function answerWith(placed: PlacedCall, choice: Choice): Promise<void> {
  start((host, { answerAsChosen }) => answerAsChosen(host, placed, choice), "quick");
  await moving?.finished;
}

/** Resolves once what had arrived is in the session. */
export async function stopLoop(): Promise<void> {
  moving?.controller.abort();
  await moving?.finished;
}

/** Asks again with the present set-up. The earlier turn stays, as a sibling. */
export function retryTurn({ parent }: AssistantTurn): void {
  start((host, { callModel }) => callModel(host, parent));
}

export function resendEdited({ id, parent, images }: UserTurn, text: string): void {
  start((host, { callModel }) =>
    callModel(host, parent, { text, images, withoutDraft: (session) => withEditDraft(session, id, undefined) }),
  );
}

// A halt describes one state of the conversation and its set-up, and typing a draft does not change that state.
useSession.subscribe(({ session }, { session: before }) => {
  const watched = ["head", "tools", "connection", "settings"] as const;
  const { halt } = useLoop.getState();
  const isClosed = halt?.kind === "edit-open" && !editedTurns(session).includes(halt.turn);
  if (isClosed || (halt && watched.some((field) => session[field] !== before[field]))) {
    useLoop.setState({ halt: undefined });
  }
});
