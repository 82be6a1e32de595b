import { address, type Outgoing } from "@/lib/models/address";
import type { ComposedRequest } from "@/lib/models/compose/compose";
import { planRequest } from "@/lib/models/compose/plan";
import type { Sent } from "@/lib/models/send";
import { withProgress } from "@/lib/models/with-progress";
import { textCallingOf } from "@/lib/session/calling";
import { requestDelta } from "@/lib/session/request-text";
import { createMasker } from "@/lib/session/secrets";
import { addTurn, branchTo, finishTurn, internSetup } from "@/lib/session/tree";
import type { Exchange, ModelTurn, Session, StoredRequest, StoredResponse, UserTurn } from "@/lib/session/types";
import type { Reading } from "@/lib/wire/reading";
import { streamsSecret, withSecretsMasked } from "@/lib/wire/rewritten-body";
import { rememberReading } from "@/lib/wire/turn-reading";
import type { LoopHost } from "./runner";

/** A move that the user declined or stopped before its request left. */
export type Cancelled = { kind: "cancelled" };

interface TypedMessage {
  text: string;
  images?: UserTurn["images"];
  /** Empties the box that it was typed in, once it is part of the conversation. */
  withoutDraft(session: Session): Session;
}

/**
 * Gets one model turn after `parent`, with the session's present set-up. Whatever happens on the wire is kept in it.
 * A `message` goes in between. If the request cannot leave, the session is left as it was.
 */
export async function callModel(
  host: LoopHost,
  parent: number | null,
  message?: TypedMessage,
): Promise<Cancelled | undefined> {
  const withMessage = (session: Session): Session =>
    message === undefined
      ? { ...session, head: parent }
      : addTurn(session, parent, {
          kind: "user",
          text: message.text,
          ...(message.images && { images: message.images }),
        });
  const asked = withMessage(host.session());
  const plan = planRequest(asked);
  const beforeTurn = (session: Session): Session => withMessage(message?.withoutDraft(session) ?? session);
  return makeExchange(host, asked, () => host.runner.compose(plan), beforeTurn);
}

/** Sends a body exactly as it is given, faults included, after the head. Only its address comes from the set-up. */
export async function sendBody(host: LoopHost, body: string, why: string): Promise<Cancelled | undefined> {
  const asked = host.session();
  const settings = { stream: asked.settings.stream };
  const plan = planRequest({ ...asked, settings, head: null, tools: [], baseRequest: undefined });
  const compose = async (): Promise<ComposedRequest> => ({
    ...(await host.runner.compose(plan)),
    body,
    changes: [why],
  });
  return makeExchange(host, asked, compose, (session) => session);
}

async function makeExchange(
  host: LoopHost,
  asked: Session,
  compose: () => Promise<ComposedRequest>,
  beforeTurn: (session: Session) => Session,
): Promise<Cancelled | undefined> {
  if (!(await host.confirm(asked.connection))) return { kind: "cancelled" };
  const composed = await compose();
  const { outgoing, shown } = address(asked.connection, composed, host.access(asked.connection));
  if (host.signal.aborted) return { kind: "cancelled" };

  const request = { ...shown, body: requestDelta(asked.turns, previousRequest(asked), composed.body) };
  const id = asked.turns.length;
  host.onRequest?.(id);
  host.update((session) => withOpenTurn(beforeTurn(session), asked, request));
  await receiveTurn(host, id, { ...outgoing, calling: textCallingOf(asked.settings) }, composed.body);
  return undefined;
}

async function receiveTurn(host: LoopHost, id: number, outgoing: Outgoing, body: string): Promise<void> {
  let response: StoredResponse | undefined;
  let reading: Reading | undefined;
  const sending = host.runner.send(outgoing, body, {
    signal: host.signal,
    onProgress(progress) {
      response = withProgress(response, progress);
      reading = progress.reading;
      host.onProgress?.(id, progress);
    },
  });
  const started = Date.now();
  // Whatever runs the request can fail too, and what it had reported is kept.
  const sent = await sending.catch((error: Error): Sent => {
    if (!response) throw error;
    reading = undefined;
    return { ending: { kind: "dropped", detail: error.message }, durationMs: Date.now() - started };
  });

  const open = host.session().turns[id] as ModelTurn;
  const exchange: Exchange = { ...open.exchange, ...sent, ...(response && { response }) };
  if (reading) rememberReading(exchange, reading);
  const turn = { ...open, exchange };
  const mask = createMasker(outgoing.secrets, body);
  // Each frame was masked as it came, which misses a secret that is spread over several.
  const safe = streamsSecret(turn, mask) ? withSecretsMasked(turn, mask) : turn;
  host.update((session) => finishTurn(session, safe));
  host.onEnd?.(safe);
}

/** A retry differs least from its sibling, and any other request from the one before it. */
function previousRequest({ turns, head }: Session): ModelTurn | undefined {
  const sibling = turns.findLast((turn): turn is ModelTurn => turn.kind === "model" && turn.parent === head);
  return sibling ?? branchTo(turns, head).findLast((turn) => turn.kind === "model");
}

/** The turn counts as interrupted until it ends, which is what it is if the page goes away. */
function withOpenTurn(session: Session, asked: Session, request: StoredRequest): Session {
  const { texts, setup } = internSetup(session.texts, asked);
  return addTurn({ ...session, texts }, session.head, {
    kind: "model",
    setup,
    exchange: { startedAt: Date.now(), durationMs: 0, request, ending: { kind: "interrupted" } },
  });
}
