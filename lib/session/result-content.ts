import type { ResultContent, ResultImage } from "./types";

/** Only what a result says, out of a turn, a draft or a mock. */
export function contentOf({ text, isError, images }: ResultContent): ResultContent {
  return images?.length ? { text, isError, images } : { text, isError };
}

export const NO_CONTENT: ResultContent = { text: "", isError: false };

export const hasContent = ({ text, images }: ResultContent): boolean => text !== "" || Boolean(images?.length);

export const dataUrlOf = ({ mediaType, data }: ResultImage): string => `data:${mediaType};base64,${data}`;
