import { type TextCalling, textCallingOf } from "@/lib/session/calling";
import type { AssistantTurn, Connection, ModelTurn } from "@/lib/session/types";
import { type Call, callsOf, type Part, spokenText } from "@/lib/wire/reading";
import type { HistoryEntry, NoteChange } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";

/** No entry for a turn that has nothing to go back. The calls have the ids that they are sent with. */
export interface SentTurn {
  entry?: HistoryEntry;
  calls: Call[];
}

const REASONS = {
  written: "A hand-written turn is sent as the model's own, with no reasoning or signature.",
  model: "Turns from another endpoint or format are rewritten for this one. Only their text and calls carry over.",
};

const OTHER_CALLING =
  "Turns that were made in another way of calling are rewritten. Only their text and calls carry over.";

/** Who a history is written for. `calling` is set if it is given no tools API. */
export type Recipient = Connection & { calling?: TextCalling };

/** Whether a turn's calls are already written as the recipient expects them. */
export function callsAlike(turn: ModelTurn, { calling }: Recipient): boolean {
  const isSameWay = JSON.stringify(textCallingOf(turn.setup.settings)) === JSON.stringify(calling);
  return isSameWay && (!calling || callsOf(readingOf(turn)).every(({ fromText }) => fromText));
}

/** A model's turn for an endpoint that did not make it, or not in this way. */
export function rewritten(turn: AssistantTurn, target: Recipient, note: NoteChange): SentTurn {
  const reading = readingOf(turn);
  if (turn.kind === "model" && !callsAlike(turn, target)) note(OTHER_CALLING);
  else if (turn.kind !== "imported") note(REASONS[turn.kind]);
  for (const loss of reading.parts.map(lossOf)) if (loss) note(loss);
  const source = turn.kind === "imported" ? turn.imported.items : [reading.assembled];
  if (source.some((json) => /"thought_?[sS]ignature"/.test(json))) {
    note("Gemini's thought signatures are left out: they mean nothing to another endpoint.");
  }
  const text = spokenText(reading);
  const taken = new Set<string>();
  const calls = callsOf(reading).map((call, index) => {
    if (target.calling || (!call.id && target.wire === "gemini")) return { ...call, id: undefined };
    if (call.id && acceptsId(target, call.id) && !taken.has(call.id)) {
      taken.add(call.id);
      return call;
    }
    const id = `c${turn.id.toString(36).padStart(5, "0")}${index.toString(36).padStart(3, "0")}`;
    note(`The call of \`${call.name}\` is given the id \`${id}\`: it had none that this endpoint accepts.`);
    return { ...call, id };
  });
  return { entry: text || calls.length > 0 ? { kind: "foreign", text, calls } : undefined, calls };
}

function lossOf(part: Part): string | undefined {
  switch (part.kind) {
    case "reasoning":
      return `Earlier reasoning is left out${part.signed ? ", with its signature or encrypted state" : ""}.`;
    case "refusal":
      return "A refusal is sent as ordinary text.";
    case "other":
      return `A part of type \`${part.type}\` is left out.`;
    case "call":
      return part.providerExecuted ? `The call of \`${part.name}\`, which the provider ran, is left out.` : undefined;
    default:
      return undefined;
  }
}

function acceptsId(target: Connection, id: string): boolean {
  if (target.kind === "endpoint" && target.provider === "mistral") return /^[a-z\d]{9}$/i.test(id);
  if (target.wire === "anthropic") return /^[\w-]+$/.test(id);
  return target.wire === "gemini" || id.length <= 40;
}
