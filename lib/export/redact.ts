import { runTurns, withRunsRewritten } from "@/lib/session/repeats";
import { requestDelta, resolveDelta } from "@/lib/session/request-text";
import { MASK, maskerOf, SECRET_SHAPE } from "@/lib/session/secrets";
import type { ModelTurn, Session, StoredRequest, Turn } from "@/lib/session/types";
import { withSecretsMasked } from "@/lib/wire/rewritten-body";
import { readingOf } from "@/lib/wire/turn-reading";
import { withTypedTexts } from "./typed-texts";

export interface Suspect {
  value: string;
  /** Where it first appears. */
  place: string;
}

const LABELLED_SECRET =
  /(?:\bBearer +|(?:api[_-]?key|access[_-]?token|auth[_-]?token|secret|password)\\?["']?\s?[:=]\s?\\?["']?|:\/\/[\w.-]{1,64}:(?=[^\s@/]{8,200}@))([\w.~+/=!#$%^&*-]{8,200})/gi;

const BASE64_DATA = /[A-Za-z\d+/]{500,}/g;

/** Every text that a person or a model wrote, with the words that locate it. */
function writtenTexts(session: Session): [place: string, text: string][] {
  const texts: [string, string][] = [];
  withTypedTexts(session, (text, place) => {
    texts.push([place, text]);
    return text;
  });
  const modelTurns = session.turns.filter((turn) => turn.kind === "model");
  for (const { request } of [...modelTurns.map(({ exchange }) => exchange), ...(session.series ?? [])]) {
    // A request that was pasted or edited may hold text that stands nowhere else.
    for (const piece of request.body.pieces)
      if (typeof piece === "string") texts.push(["a request", piece.replace(BASE64_DATA, "")]);
  }
  for (const turn of [...modelTurns, ...runTurns(session).map(({ turn }) => turn)]) {
    texts.push(["a response", readingOf(turn).assembled], ["a response", turn.exchange.response?.body ?? ""]);
  }
  return texts;
}

/** What looks like a secret. It is a guess, so the user decides. */
export function findSuspects(session: Session): Suspect[] {
  const places = new Map<string, string>();
  for (const [place, text] of writtenTexts(session)) {
    const labelled = [...text.matchAll(LABELLED_SECRET)].map(([, value = ""]) => value);
    for (const value of [...(text.match(SECRET_SHAPE) ?? []), ...labelled.filter((value) => /\d/.test(value))]) {
      if (!places.has(value)) places.set(value, place);
    }
  }
  return [...places].map(([value, place]) => ({ value, place }));
}

/** Masks these values everywhere, requests and responses included. A session without them is returned as it is. */
export function redact(session: Session, secrets: readonly string[]): Session {
  const mask = maskerOf(secrets);
  if (secrets.length === 0 || !writtenTexts(session).some(([, text]) => mask(text) !== text)) return session;
  const masked = withTypedTexts(session, mask);
  const turns: Turn[] = [];
  for (const turn of masked.turns) {
    turns.push(turn.kind === "model" ? redactModelTurn(turn, session.turns, turns, mask) : turn);
  }
  const series = masked.series?.map((one) => ({
    ...one,
    request: redactRequest(one.request, session.turns, turns, mask),
  }));
  const withRuns = withRunsRewritten(masked, (turn) => withSecretsMasked(turn, mask));
  return { ...withRuns, turns, ...(series && { series }) };
}

type Mask = (text: string) => string;

function redactModelTurn(turn: ModelTurn, original: Turn[], redacted: Turn[], mask: Mask): ModelTurn {
  const request = redactRequest(turn.exchange.request, original, redacted, mask);
  return { ...turn, exchange: { ...withSecretsMasked(turn, mask).exchange, request } };
}

function redactRequest(request: StoredRequest, original: Turn[], redacted: Turn[], mask: Mask): StoredRequest {
  const sent = resolveDelta(original, request.body);
  const shown = mask(sent);
  const base = request.body.base === null ? undefined : (redacted[request.body.base] as ModelTurn);
  const note = `A secret in this request was replaced with ${MASK} for sharing.`;
  const changes = shown === sent ? request.changes : [...request.changes, note];
  return { ...request, changes, body: requestDelta(redacted, base, shown) };
}
