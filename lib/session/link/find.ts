/** `#s=`, also percent-encoded, broken over lines, or without its `#` at the start of the text. */
export const LINK_MARKER = /(?:^[\s<"'`(]*|(?:#|%23)[\s>]*)s[\s>]*(?:=|%3[Dd])/;

/** Whether the text is meant as a link, readable or not. It loads none of the codec. */
export function hasSessionLink(text: string): boolean {
  return LINK_MARKER.test(text);
}
