// A tool message cannot hold an image, so a user message after the results does, with a caption before each.

export const CAPTION_START = "Image returned by ";

export const imageCaption = (toolName: string): string => `${CAPTION_START}${toolName}:`;

export function toolInCaption(text: string): string | undefined {
  return text.startsWith(CAPTION_START) ? text.slice(CAPTION_START.length, -1) : undefined;
}
