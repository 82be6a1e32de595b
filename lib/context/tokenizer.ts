import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { TextCache } from "./text-cache";

/** Without this, the tokenizer throws on text that spells a special token, such as `<|endoftext|>`. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
/** Merging takes more than linear time in the length of an unbroken run, so it never sees more than this. */
const PIECE_LENGTH = 2000;
/** Of a longer text, this many pieces are counted, evenly spaced, and stand for the rest. */
const MOST_PIECES = 100;

const cache = new TextCache();

/** Tokens in OpenAI's o200k encoding. */
export function countText(text: string): number {
  return text === "" ? 0 : cache.get(text, () => countInPieces(text));
}

function countInPieces(text: string): number {
  const stride = Math.max(PIECE_LENGTH, text.length / MOST_PIECES);
  let tokens = 0;
  let characters = 0;
  for (let start = 0; start < text.length; start += stride) {
    const piece = text.slice(start, start + PIECE_LENGTH);
    tokens += countTokens(piece, AS_PLAIN_TEXT);
    characters += piece.length;
  }
  return Math.round((tokens * text.length) / characters);
}
