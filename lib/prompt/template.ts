/** A chat template, with what its tokenizer adds to it. */
export interface ChatTemplate {
  /** Where it came from, in a few words. */
  label: string;
  /** Jinja by name. Most models have only `default`. */
  variants: Record<string, string>;
  /** Such as `bos_token` and `eos_token`, which a template gets as variables. */
  namedTokens: Record<string, string>;
  /** The tokenizer's special tokens. Unset, they are not known. */
  specialTokens?: string[];
}

/** As transformers chooses: `tool_use` for a request with tools, if there is one. */
export function chooseVariant({ variants }: ChatTemplate, hasTools: boolean): { name: string; source: string } {
  const names = Object.keys(variants);
  const name = [hasTools && "tool_use", "default"].find((wanted) => wanted && names.includes(wanted));
  if (!name)
    throw new Error(`None of these templates is named \`default\`: ${names.join(", ")}. Paste the one you want.`);
  return { name, source: variants[name] as string };
}

/** The named tokens that a template uses, when it came without its tokenizer's configuration. */
export function unknownTokens({ namedTokens }: ChatTemplate, source: string): string[] {
  if (Object.keys(namedTokens).length > 0) return [];
  return ["bos_token", "eos_token"].filter((variable) => source.includes(variable));
}
