import { address } from "@/lib/models/address";
import { planRequest } from "@/lib/models/compose/plan";
import type { Progress } from "@/lib/models/send";
import { requestDelta } from "@/lib/session/request-text";
import { addTurn, branchTo, finishTurn, internTexts } from "@/lib/session/tree";
import type { Exchange, ModelTurn, Session, StoredRequest, StoredResponse } from "@/lib/session/types";
import type { Reading } from "@/lib/wire/reading";
import { rememberReading } from "@/lib/wire/turn-reading";
import type { LoopHost } from "./runner";

/** Gets one model turn after `parent`, with the session's present set-up. Whatever happens on the wire is kept in it. */
export async function callModel(host: LoopHost, parent: number | null): Promise<void> {
  const asked = host.session();
  const composed = await host.runner.compose(planRequest(asked, parent));
  const { outgoing, shown } = address(asked.connection, composed, host.access(asked.connection));
  if (host.signal.aborted) return;

  const previous = previousRequest(asked, parent);
  const request = { ...shown, body: requestDelta(asked.turns, previous, composed.body), changes: composed.changes };
  const id = host.session().turns.length;
  host.onRequest?.(id);
  host.update((session) => withOpenTurn(session, parent, asked, request));

  let response: StoredResponse | undefined;
  let reading: Reading | undefined;
  const sent = await host.runner.send(outgoing, composed.body, {
    signal: host.signal,
    onProgress(progress) {
      response = withProgress(response, progress);
      reading = progress.reading;
      host.onProgress?.(id, progress);
    },
  });

  const open = host.session().turns[id] as ModelTurn;
  const exchange: Exchange = { ...open.exchange, ...sent, ...(response && { response }) };
  if (reading) rememberReading(exchange, reading);
  host.update((session) => finishTurn(session, { ...open, exchange }));
}

/** A retry differs least from its sibling, and any other request from the one before it. */
function previousRequest({ turns }: Session, parent: number | null): ModelTurn | undefined {
  const sibling = turns.findLast((turn): turn is ModelTurn => turn.kind === "model" && turn.parent === parent);
  return sibling ?? branchTo(turns, parent).findLast((turn) => turn.kind === "model");
}

/** The turn counts as interrupted until it ends, which is what it is if the page goes away. */
function withOpenTurn(session: Session, parent: number | null, asked: Session, request: StoredRequest): Session {
  const definitions = asked.tools.filter(({ enabled }) => enabled).map(({ definition }) => definition);
  const { texts, positions } = internTexts(session.texts, [asked.system, ...definitions]);
  const [system = 0, ...tools] = positions;
  return addTurn({ ...session, texts }, parent, {
    kind: "model",
    setup: { connection: asked.connection, settings: asked.settings, system, tools },
    exchange: { startedAt: Date.now(), durationMs: 0, request, ending: { kind: "interrupted" } },
  });
}

/** Extends the response in place, because a long stream reports many times. */
export function withProgress(before: StoredResponse | undefined, progress: Omit<Progress, "reading">): StoredResponse {
  const response = before ?? { status: progress.status, headers: progress.headers, body: "", frameTimes: [] };
  response.body += progress.text;
  for (const time of progress.frameTimes) response.frameTimes.push(time);
  if (progress.masked) response.masked = true;
  return response;
}
