import { requestDelta, requestText } from "@/lib/session/request-text";
import { MASK, maskerOf, SECRET_SHAPE } from "@/lib/session/secrets";
import type { ModelTurn, Session, Settings, Turn } from "@/lib/session/types";
import { withSecretsMasked } from "@/lib/wire/rewritten-body";
import { readingOf } from "@/lib/wire/turn-reading";

export interface Suspect {
  value: string;
  /** Where it first appears. */
  place: string;
}

const LABELLED_SECRET =
  /(?:\bBearer +|(?:api[_-]?key|access[_-]?token|auth[_-]?token|secret|password)\\?["']?\s?[:=]\s?\\?["']?|:\/\/[\w.-]{1,64}:(?=[^\s@/]{8,200}@))([\w.~+/=!#$%^&*-]{8,200})/gi;

/** Every text that a person or a model wrote, with the words that locate it. */
function* writtenTexts(session: Session): Generator<[place: string, text: string]> {
  yield ["the title", session.title];
  yield ["the system prompt", session.system];
  yield ["the extra body fields", session.settings.extraBody ?? ""];
  yield ["the unsent message", session.drafts.message];
  for (const { text } of session.drafts.results) yield ["an unsent result", text];
  for (const { text } of session.drafts.edits ?? []) yield ["an open edit", text];
  for (const { definition, mock } of session.tools) {
    yield ["a tool definition", definition];
    yield ["a mock", mock?.text ?? ""];
  }
  for (const turn of session.turns) {
    if (turn.kind !== "model") yield [turn.kind === "user" ? "a message" : "a result", turn.text];
    else {
      yield ["earlier extra body fields", turn.setup.settings.extraBody ?? ""];
      yield ["a response", readingOf(turn).assembled];
      yield ["a response", turn.exchange.response?.body ?? ""];
    }
  }
  for (const text of session.texts) yield ["an earlier system prompt or definition", text];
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
  if (secrets.length === 0 || ![...writtenTexts(session)].some(([, text]) => mask(text) !== text)) return session;
  const turns: Turn[] = [];
  for (const turn of session.turns) {
    turns.push(
      turn.kind === "model" ? redactModelTurn(turn, session.turns, turns, mask) : { ...turn, text: mask(turn.text) },
    );
  }
  return {
    ...session,
    title: mask(session.title),
    system: mask(session.system),
    settings: redactSettings(session.settings, mask),
    tools: session.tools.map((tool) => ({
      ...tool,
      definition: mask(tool.definition),
      ...(tool.mock && { mock: { ...tool.mock, text: mask(tool.mock.text) } }),
    })),
    texts: session.texts.map((text) => mask(text)),
    turns,
    drafts: {
      message: mask(session.drafts.message),
      results: session.drafts.results.map((draft) => ({ ...draft, text: mask(draft.text) })),
      edits: session.drafts.edits?.map((draft) => ({ ...draft, text: mask(draft.text) })) ?? [],
    },
  };
}

type Mask = (text: string) => string;

function redactSettings(settings: Settings, mask: Mask): Settings {
  return settings.extraBody ? { ...settings, extraBody: mask(settings.extraBody) } : settings;
}

function redactModelTurn(turn: ModelTurn, original: Turn[], redacted: Turn[], mask: Mask): ModelTurn {
  const { request } = turn.exchange;
  const sent = requestText(original, turn);
  const shown = mask(sent);
  const base = request.body.base === null ? undefined : (redacted[request.body.base] as ModelTurn);
  const note = `A secret in this request was replaced with ${MASK} for sharing.`;
  const changes = shown === sent ? request.changes : [...request.changes, note];
  const { exchange } = withSecretsMasked(turn, mask);
  return {
    ...turn,
    setup: { ...turn.setup, settings: redactSettings(turn.setup.settings, mask) },
    exchange: { ...exchange, request: { ...request, changes, body: requestDelta(redacted, base, shown) } },
  };
}
