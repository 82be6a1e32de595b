import { type JsonSource, parseStrict } from "@/lib/json/source";
import { readBaseUrl } from "@/lib/models/base-url";
import { requestText } from "@/lib/session/request-text";
import type { Session, WireId } from "@/lib/session/types";
import { withSetupOf } from "../landing/land-setup";
import { type Landing, landingOf } from "../landing/landing";
import { targetOf } from "../recognise/target";

/** It belongs to one request. What stands before it stays, so that a parameter after it is still in the query. */
const STREAM_PARAMETER = /(?<=[?&])alt=sse(&|$)/;
const NO_FIELDS = parseStrict("{}").source as JsonSource;

/** What a request to this masked URL asks for. A body that is not JSON is one step, as it stands. */
export function landingOfRequest(wire: WireId, url: string, bodyText: string): Landing {
  const { source } = parseStrict(bodyText);
  const landing = landingOf({
    target: targetOf({ wire, url, model: source?.at("model")?.string }),
    baseUrl: readBaseUrl(url.replace(STREAM_PARAMETER, ""))?.masked,
    isStreamed: wire === "gemini" ? /:streamGenerateContent/i.test(url) : undefined,
    request: { wire, body: source ?? NO_FIELDS, holds: "request", isTranslated: false },
  });
  if (source) return landing;
  return {
    ...landing,
    steps: [{ kind: "client", items: [], pieces: [{ kind: "user", role: "body", text: bodyText }] }],
  };
}

/** The session on the branch that ends in a recorded turn, with the tools and settings of that turn's request. */
export function showingRecorded(session: Session, id: number): Session {
  const turn = session.turns[id];
  if (turn?.kind !== "model") return session;
  const { connection } = turn.setup;
  const landing = landingOfRequest(connection.wire, turn.exchange.request.url, requestText(session.turns, turn));
  return { ...withSetupOf(session, landing), connection, head: id };
}
