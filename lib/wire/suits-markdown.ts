const MARKDOWN_SIGN = /[*_`#|[~]|^\s*([-+>]|\d+[.)]) /m;

const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){20}/m;
const WIDE_ROW = /^(?:[^|\r\n]*\|){40}/m;
const MOST_LINES = 1000;
const MOST_MARKS_IN_BLOCK = 600;

/**
 * Whether a model's text has Markdown in it, and can be laid out as that. A model that is stuck repeats a mark thousands
 * of times, on which the parser takes many seconds and then overflows the stack.
 */
export function suitsMarkdown(text: string): boolean {
  if (text.split(/\r\n?|\n/).length > MOST_LINES || DEEP_NESTING.test(text) || WIDE_ROW.test(text)) return false;
  const isCrowded = (block: string): boolean => (block.match(/[*_~[\]]/g)?.length ?? 0) > MOST_MARKS_IN_BLOCK;
  return MARKDOWN_SIGN.test(text) && !text.split(/\n\r?\n/).some(isCrowded);
}
