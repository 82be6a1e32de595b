import type { Session } from "@/lib/session/types";

type Rewrite = (text: string, place: string) => string;

/** Fields whose strings are not a person's or a model's words: the format's own tags, and the bytes of an image. */
const NOT_TYPED = new Set(["kind", "source", "mode", "expected", "permission", "images", "wire", "from"]);

/** Every string is taken for text unless it is known not to be, so that a new field cannot slip past redaction. */
function rewriteAll<Value>(value: Value, place: string, rewrite: Rewrite): Value {
  if (typeof value === "string") return rewrite(value, place) as Value;
  if (Array.isArray(value)) return value.map((item) => rewriteAll(item, place, rewrite)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([field, member]) => {
    const isKept = NOT_TYPED.has(field) && (field === "images" || typeof member === "string");
    return [field, isKept ? member : rewriteAll(member, place, rewrite)];
  });
  return Object.fromEntries(entries);
}

const TURN_PLACES = {
  user: "a message",
  result: "a result",
  written: "a hand-written turn",
  imported: "an imported turn",
};

/** The session with each text rewritten that is not part of an exchange. `place` says where it is, in words. */
export function withTypedTexts(session: Session, rewrite: Rewrite): Session {
  const at = <Value>(place: string, value: Value): Value => rewriteAll(value, place, rewrite);
  const { message, ...otherDrafts } = session.drafts;
  return {
    ...session,
    title: at("the title", session.title),
    system: at("the system prompt", session.system),
    settings: at("the settings", session.settings),
    drafts: { message: at("the unsent message", message), ...at("something unsent", otherDrafts) },
    tools: session.tools.map(({ definition, mock, ...rest }) => ({
      definition: at("a tool definition", definition),
      ...(mock && { mock: at("a mock", mock) }),
      ...at("a tool's permission or contract", rest),
    })),
    turns: session.turns.map((turn) => {
      if (turn.kind !== "model") return at(TURN_PLACES[turn.kind], turn);
      return {
        ...turn,
        setup: { ...turn.setup, settings: at("earlier settings", turn.setup.settings) },
      };
    }),
    ...(session.baseRequest && { baseRequest: at("the imported request", session.baseRequest) }),
    ...(session.pastes && {
      pastes: session.pastes.map(({ text, setup, ...paste }) => ({
        ...paste,
        text: at("what you pasted", text),
        setup: { ...setup, settings: at("earlier settings", setup.settings) },
      })),
    }),
    ...(session.series && {
      series: session.series.map(({ setup, ...series }) => ({
        ...series,
        setup: { ...setup, settings: at("a repeat's settings", setup.settings) },
      })),
    }),
    ...(session.notes && { notes: at("a note", session.notes) }),
    ...(session.tests && { tests: at("a test", session.tests) }),
    texts: at("an earlier system prompt or definition", session.texts),
  };
}
