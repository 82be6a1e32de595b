import { previewRequest } from "@/lib/loop/preview";
import type { Access } from "@/lib/models/address";
import { composeRequest } from "@/lib/models/compose/compose";
import { findProvider } from "@/lib/models/providers";
import { modelOf } from "@/lib/session/connection";
import { requestText } from "@/lib/session/request-text";
import type { Connection, ModelTurn, Session, WireId } from "@/lib/session/types";
import type { MaskedRequest } from "./curl";
import type { Note } from "./kinds";
import { standInFor } from "./variables";

/** The request of a turn as it was sent, or else the next one, addressed to somewhere that curl can reach. */
export async function selectedRequest(
  session: Session,
  turn: ModelTurn | undefined,
  note: Note,
): Promise<{ request: MaskedRequest; connection: Connection }> {
  const { connection } = turn?.setup ?? session;
  const shown = turn
    ? { ...turn.exchange.request, body: requestText(session.turns, turn) }
    : await previewRequest(session, { compose: composeRequest }, accessWithoutSecrets(connection));
  if (shown.body === "") throw new Error("The paste did not hold this request as it was sent.");
  return { request: { ...shown, url: reachableUrl(shown.url, connection, note) }, connection };
}

/** Through a relay, a preview masks a key and the secrets of a URL without knowing them. */
function accessWithoutSecrets(connection: Connection): Access {
  const isLocal = connection.kind === "endpoint" && findProvider(connection.provider)?.local;
  return { headers: [], relay: { url: "", token: "", hasKey: !isLocal, holdsUrlSecrets: true } };
}

const PATHS: Record<WireId, string> = {
  "openai-chat": "/chat/completions",
  "openai-responses": "/responses",
  anthropic: "/messages",
  gemini: "/models/MODEL:generateContent",
};

function reachableUrl(shown: string, connection: Connection, note: Note): URL {
  const { kind, wire } = connection;
  const { baseUrl, model } = standInFor(wire);
  const url = /^https?:\/\//i.test(shown) && URL.canParse(shown) ? new URL(shown) : undefined;
  if (!url) {
    note(`The URL of this request is not known, so it goes to \`${baseUrl + PATHS[wire]}\`. Check that first.`);
    return new URL(baseUrl + PATHS[wire]);
  }
  if (url.hostname !== `${kind}.invalid`) return url;
  note(
    `The ${kind} model lives in this page, so this goes to \`${baseUrl}\`. Replace the model \`${modelOf(connection)}\` with one that it serves, such as \`${model}\`.`,
  );
  return new URL(baseUrl + url.pathname.replace(/^\/v1/, "") + url.search);
}
