import { asArray, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { formatCount } from "@/lib/schema/wording";
import { tokensShapedIn } from "../special-tokens";
import type { ChatTemplate } from "../template";

/** Real ones have a few thousand. */
const LONGEST_TEMPLATE = 500_000;

/** Jinja by name. */
export type Variants = Record<string, string>;

/**
 * Reads a `tokenizer_config.json`, or anything that names its fields alike. As in transformers, templates in files of
 * their own take the place of those in it.
 */
export function templateFrom(label: string, config: JsonObject, ownFiles: Variants = {}): ChatTemplate {
  const variants = Object.keys(ownFiles).length > 0 ? ownFiles : variantsIn(config.chat_template);
  const sources = Object.values(variants);
  if (sources.every((source) => source.trim() === "")) {
    throw new Error(`There is no chat template in ${label}. A base model has none; look for its instruct version.`);
  }
  if (sources.some(({ length }) => length > LONGEST_TEMPLATE)) {
    throw new Error(`The template is longer than ${formatCount(LONGEST_TEMPLATE)} characters, which is the limit.`);
  }
  const namedTokens: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...config, ...extraNamedTokens(config) })) {
    const token = /^(?!add_)\w+_token$/.test(name) ? contentOf(value) : undefined;
    if (token !== undefined) namedTokens[name] = token;
  }
  return { label, variants, namedTokens, specialTokens: specialTokensIn(config, sources.join("\n")) };
}

function variantsIn(field: unknown): Variants {
  if (typeof field === "string") return { default: field };
  const named = Array.isArray(field)
    ? field.map(asObject).map(({ name, template }) => [name, template])
    : Object.entries(asObject(field));
  return Object.fromEntries(named.filter((pair) => pair.every((part) => typeof part === "string")));
}

const contentOf = (token: unknown): string | undefined => asString(isObject(token) ? token.content : token);
const extraNamedTokens = (config: JsonObject): JsonObject => asObject(config.extra_special_tokens);

function specialTokensIn(config: JsonObject, source: string): string[] | undefined {
  const added = Object.values(asObject(config.added_tokens_decoder)).map(asObject);
  const extra = [config.additional_special_tokens, config.extra_special_tokens].flatMap(asArray);
  if (added.length === 0) {
    // Newer configurations leave the full list to the tokenizer's own file, which is megabytes long.
    return extra.length === 0 ? undefined : [...tokensShapedIn(source), ...contentsOf(extra)];
  }
  // Tags such as `<tool_call>` are single tokens too, but are not flagged, so that decoding keeps them.
  const isMarkup = (content: unknown): boolean =>
    typeof content === "string" && /^[<[]/.test(content) && source.includes(content);
  return contentsOf([...added.filter(({ special, content }) => special === true || isMarkup(content)), ...extra]);
}

const contentsOf = (tokens: unknown[]): string[] => tokens.flatMap((token) => contentOf(token) ?? []);
