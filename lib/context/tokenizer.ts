import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export const countText = (text: string): number => countTokens(text, AS_PLAIN_TEXT);
