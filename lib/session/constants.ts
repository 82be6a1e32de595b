// Apart from the schema, so that the first screen loads without the validator.

export const FORMAT_VERSION = 2;
export const WIRE_IDS = ["openai-chat", "openai-responses", "anthropic", "gemini"] as const;
export const REASONING_LEVELS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;
/** The data of an image. */
export const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
export const MOCK_KINDS = ["fixed", "cases", "sequence", "schema", "function"] as const;
/** What the simulated model can be told to get wrong. */
export const FAULT_IDS = [
  "quoted-boolean",
  "quoted-number",
  "quoted-array",
  "wrong-type",
  "undeclared-parameter",
  "unknown-tool",
  "null-for-optional",
  "truncated",
  "double-encoded",
  "concatenated",
  "empty",
  "duplicate-key",
  "unsafe-integer",
  "repeated-call",
  "no-source",
] as const;
