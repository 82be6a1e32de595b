/** For a file, an inflated link or a response. */
export const MAX_BYTES = 100_000_000;
export const MAX_BYTES_LABEL = "100 MB";
export const MAX_TOOLS = 10_000;
export const TOO_MANY_TOOLS = "A session holds at most 10,000 tools.";
export const DEFAULT_RUN_LIMIT = 20;
/** Anthropic's limit, the lowest among the providers. */
export const MAX_IMAGE_BYTES = 5_000_000;
export const MAX_IMAGE_LABEL = "5 MB";
