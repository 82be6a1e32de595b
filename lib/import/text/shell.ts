import { parse } from "unbash";
import type { Span } from "@/lib/json/span";
import { type Excerpt, ExcerptBuilder, type Quoting, sliceOf, VERBATIM } from "./excerpt";
import { indexOrEnd } from "./outline";
import { formOf } from "./strings";

type Command = Extract<ReturnType<typeof parse>["commands"][number]["command"], { type: "Command" }>;
type Word = NonNullable<Command["name"]>;
type WordPart = NonNullable<Word["parts"]>[number];

export interface ShellCommand {
  /** Each argument without its quotes. Variables stay as they are written. */
  words: Excerpt[];
  /** From a here-document or a here-string. */
  input?: Excerpt;
  end: number;
  /** Where a quote opens that is never closed. */
  unclosedAt?: number;
}

const SINGLE: Quoting = { open: "'", close: "'", escape: (text) => text.replaceAll("'", "'\\''") };
const DOUBLE: Quoting = { open: '"', close: '"', escape: (text) => text.replace(/["\\$`]/g, "\\$&") };
const BARE: Quoting = {
  open: "",
  close: "",
  escape: (text) => (/^[\w•]*$/.test(text) ? text : `'${SINGLE.escape(text)}'`),
};
const BYTES = formOf("b'", "python");
const ANSI_C: Quoting = { open: "$'", close: "'", escape: formOf("'", "python").escape };
const HEREDOC: Quoting = { open: "", close: "", escape: (text) => text.replace(/[\\$`]/g, "\\$&") };
const CARETS: Quoting = { open: "", close: "", escape: (text) => text.replace(/["\\^&|<>%{}[\]]/g, "^$&") };

/** Bash, cmd and PowerShell each have a mark for it, which is sometimes lost before an option. */
const CONTINUATION = /[\\^`][ \t]*\r?\n|\r?\n(?=[ \t]*--?[A-Za-z])/;
const HEREDOC_START = /(?:"\$\(cat )?(?<!<)<<-? ?(?<quote>['"\\]?)(?<delimiter>\w+)['"]?/;
/** Without quotes, a shell would take `<HOST>` for two redirections. */
const PLACEHOLDER = /(?<placeholder><[\w-]{1,80}>)/;
const TOKEN = new RegExp(
  `${PLACEHOLDER.source}|(?<gap>${CONTINUATION.source}| #.*)|${HEREDOC_START.source}|\\^.|\\\\.|\\$?'|"|\\r?\\n`,
  "g",
);

/** Reads the one command that starts at `start`. What follows it is often its output, which is no shell code. */
export function commandAt(outer: Excerpt, start: number): ShellCommand {
  const { text } = outer;
  const line = new ExcerptBuilder(outer);
  let heredoc: RegExpExecArray | undefined;
  let unclosedAt: number | undefined;
  // Browsers write `^"` for cmd, where no quote keeps a line from ending.
  let isCmd = false;
  let [copied, end] = [start, text.length];
  TOKEN.lastIndex = start;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const { 0: token, index, groups } = found;
    if (groups?.placeholder) {
      line.copy({ start: copied, end: index }).decode({ start: index, end: TOKEN.lastIndex }, `'${token}'`);
      copied = TOKEN.lastIndex;
    } else if (groups?.gap || groups?.delimiter || token.startsWith("^")) {
      if (groups?.delimiter) heredoc = found;
      const span = { start: index, end: index + token.length };
      const isCaret = !groups?.gap && !groups?.delimiter;
      isCmd ||= token === '^"';
      const quoting = isCaret ? CARETS : VERBATIM;
      line
        .copy({ start: copied, end: index }, quoting)
        .decode(span, isCaret ? token.charAt(1) : standInFor(token), quoting);
      copied = span.end;
    } else if (token.endsWith("\n")) {
      end = index;
      break;
    } else if (!token.startsWith("\\") && !isCmd) {
      const closing = closingQuote(text, TOKEN.lastIndex, token);
      if (closing === text.length) unclosedAt = index;
      TOKEN.lastIndex = closing + 1;
    }
  }
  const { words, input } = wordsOf(line.copy({ start: copied, end }).build());
  return { words, input, end, unclosedAt, ...(heredoc && heredocAfter(outer, end, heredoc)) };
}

/** `"$(cat <<EOF` puts the here-document where `@-` would read it. */
const standInFor = (token: string): string => (token.startsWith('"') ? "@-" : " ");

function closingQuote(text: string, from: number, opening: string): number {
  if (opening === "'") return indexOrEnd(text, "'", from);
  let at = from;
  while (at < text.length && text[at] !== opening.at(-1)) at += text[at] === "\\" ? 2 : 1;
  return Math.min(at, text.length);
}

function heredocAfter(
  outer: Excerpt,
  lineEnd: number,
  { groups }: RegExpExecArray,
): Pick<ShellCommand, "input" | "end"> {
  const start = Math.min(outer.text.length, indexOrEnd(outer.text, "\n", lineEnd) + 1);
  const closing = new RegExp(`^[ \\t]*${groups?.delimiter}\\b(?:\\s*\\)")?`, "gm");
  closing.lastIndex = start;
  const found = closing.exec(outer.text);
  const body = { start, end: found?.index ?? outer.text.length };
  const input = groups?.quote
    ? sliceOf(outer, body)
    : new ExcerptBuilder(outer).unescape(body, /\\[\\$`\n]/g, escaped, HEREDOC).build();
  return { input, end: body.end + (found?.[0].length ?? 0) };
}

const escaped = (found: string): string => found.slice(1).replace("\n", "");

function wordsOf(line: Excerpt): Pick<ShellCommand, "words" | "input"> {
  let command = parse(line.text).commands[0]?.command;
  while (command && command.type !== "Command" && "commands" in command) command = command.commands[0] as Command;
  const suffix = command?.type === "Command" ? command.suffix : [];
  const hereString = suffix.find((argument) => argument.type === "HereString")?.target;
  return {
    words: suffix.filter((argument) => argument.type === "Word").map((word) => unquoted(line, word)),
    input: hereString && unquoted(line, hereString),
  };
}

function unquoted(line: Excerpt, word: Word): Excerpt {
  const builder = new ExcerptBuilder(line);
  const inside = (part: WordPart, quoting: Quoting): Span => ({
    start: part.pos + quoting.open.length,
    end: part.end - 1,
  });
  for (const part of word.parts ?? [word]) {
    if (part.type === "SingleQuoted") builder.copy(inside(part, SINGLE), SINGLE);
    else if (part.type === "DoubleQuoted") builder.unescape(inside(part, DOUBLE), /\\["\\$`\n]/g, escaped, DOUBLE);
    else if (part.type === "AnsiCQuoted")
      builder.unescape(inside(part, ANSI_C), BYTES.escapes, BYTES.meaningOf, ANSI_C);
    else builder.unescape({ start: part.pos, end: part.end }, /\\./gs, escaped, BARE);
  }
  return builder.build();
}
