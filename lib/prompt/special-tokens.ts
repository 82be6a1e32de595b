import type { ChatTemplate } from "./template";

/** How the common families spell theirs: ChatML and Llama, DeepSeek, Gemma, Mistral. */
const TOKEN_SHAPE =
  /<\|[\w:.-]{1,40}\|?>|<\w{1,40}\|>|<｜[^｜\s]{1,40}｜>|<(?:start|end)_\w{1,30}>|<\/?s>|\[\/?[A-Z_]{3,30}\]/g;

export const tokensShapedIn = (source: string): string[] => source.match(TOKEN_SHAPE) ?? [];

/** Where the template's special tokens stand in a text: a start and an end for each. Without a list, their shape tells. */
export function findSpecialTokens(text: string, template: ChatTemplate): Uint32Array {
  const listed = template.specialTokens ?? Object.values(template.variants).flatMap(tokensShapedIn);
  const tokens = new Set([...listed, ...Object.values(template.namedTokens)].filter((token) => token.trim() !== ""));
  if (tokens.size === 0) return new Uint32Array();
  // A tokenizer takes the longest that fits.
  const choices = [...tokens].sort((a, b) => b.length - a.length).map(RegExp.escape);
  const bounds: number[] = [];
  for (const found of text.matchAll(new RegExp(choices.join("|"), "g"))) {
    bounds.push(found.index, found.index + found[0].length);
  }
  return Uint32Array.from(bounds);
}
