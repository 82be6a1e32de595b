// Apart from the schema, so that the first screen loads without the validator.

export const FORMAT_VERSION = 1;
export const WIRE_IDS = ["openai-chat", "openai-responses", "anthropic", "gemini"] as const;
export const REASONING_LEVELS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
