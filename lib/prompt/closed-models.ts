const CLOSED_FAMILIES: [pattern: RegExp, maker: string][] = [
  [/\bclaude/i, "Anthropic"],
  [/\bgemini/i, "Google"],
  [/^(?:[\w-]+[/.])*(?:gpt-\d|chatgpt|o\d\b|codex-)/i, "OpenAI"],
  [/\bgrok-[3-9]/i, "xAI"],
];

/** The maker of a model whose weights and template are known not to be published. Its name is all there is to go by. */
export function makerOfClosedModel(model: string): string | undefined {
  return CLOSED_FAMILIES.find(([pattern]) => pattern.test(model))?.[1];
}
