import { sharedEnds } from "@/lib/json/span";
import type { ModelTurn, TextDelta, Turn } from "./types";

// Each request repeats the one before, so only the difference is kept and a session grows linearly.

let lastResolved: { delta: TextDelta; text: string } | undefined;

/** The exact body that a model turn sent. */
export function requestText(turns: readonly Turn[], turn: ModelTurn): string {
  return resolveDelta(turns, turn.exchange.request.body);
}

export function resolveDelta(turns: readonly Turn[], body: TextDelta): string {
  const chain: TextDelta[] = [];
  let text = "";
  for (let delta: TextDelta | undefined = body; delta; delta = baseOf(turns, delta)) {
    if (delta === lastResolved?.delta) {
      text = lastResolved.text;
      break;
    }
    chain.push(delta);
  }
  for (const delta of chain.reverse()) text = applyDelta(text, delta);
  lastResolved = { delta: body, text };
  return text;
}

function baseOf(turns: readonly Turn[], { base }: TextDelta): TextDelta | undefined {
  return base === null ? undefined : (turns[base] as ModelTurn).exchange.request.body;
}

function applyDelta(base: string, { pieces }: TextDelta): string {
  return pieces
    .map((piece) => (typeof piece === "string" ? piece : base.slice(piece[0], piece[0] + piece[1])))
    .join("");
}

/** How `text` is stored when `previous` made the request before it. */
export function requestDelta(turns: readonly Turn[], previous: ModelTurn | undefined, text: string): TextDelta {
  if (!previous) return { base: null, pieces: [text] };
  const base = requestText(turns, previous);
  const { start: prefix, end: suffix } = sharedEnds(base, text);
  // A slice would keep the whole request alive in memory.
  const added = structuredClone(text.slice(prefix, text.length - suffix));
  return { base: previous.id, pieces: [[0, prefix], added, [base.length - suffix, suffix]] };
}
