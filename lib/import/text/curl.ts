import { type Excerpt, sliceOf } from "./excerpt";
import { commandAt, type ShellCommand } from "./shell";

/** How `$HOST`, `<HOST>`, `{{host}}`, `[HOST]` and `%HOST%` begin. */
const PLACEHOLDER = String.raw`(?:\$|(?:<|\{+|\[|%)\w)`;
const AFTER_PROMPT = String.raw`(?<=(?:^|[$>%:|\]#&\uFEFF])[ \t]{0,40}curl)(?:\.exe)? +(?=["'^]*(?:-|${PLACEHOLDER}|[\w.-]{1,80}[:/])|(?:\S{1,300} +)?[\\^\x60]\s|\S{1,300} +--?[A-Za-z])`;
const BEFORE_URL = String.raw`(?:\.exe)? +(?=(?:-[\w-]+ (?:POST )?){0,4}["']?(?:https?://|${PLACEHOLDER}[^\s/]{0,80}/))`;
/** The word `curl` where it starts a command, and not where prose mentions it. Needs the `m` flag. */
export const CURL_START = String.raw`\bcurl(?:${AFTER_PROMPT}|${BEFORE_URL})`;

const OPTIONS = {
  body: /^(?:-[a-zA-Z]*?d|--data(?:-raw|-binary|-ascii)?|--json)$/,
  header: /^(?:-[a-zA-Z]*?H|--header|--proxy-header)$/,
  login: /^(?:-[uUb]|--user|--proxy-user|--cookie|--oauth2-bearer)$/,
  other: /^(?:-[XoAexmwFT]|--request|--output|--user-agent|--referer|--proxy|--max-time|--write-out)$/,
};
const ATTACHED = /^(?:-[dHu](?=.)|--[\w-]+=)/s;
const URL_LIKE = new RegExp(String.raw`^(?:https?://|${PLACEHOLDER}|localhost\b|[\w.-]+(?::\w+)?/)`);

interface Curl extends Pick<ShellCommand, "end" | "unclosedAt" | "input"> {
  url?: Excerpt;
  body?: Excerpt;
  headers: Excerpt[];
  /** The values of `-u` and the like. */
  logins: Excerpt[];
}

export function curlAt(outer: Excerpt, start: number): Curl {
  const { words, ...command } = commandAt(outer, start);
  const curl: Curl = { ...command, headers: [], logins: [] };
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Excerpt;
    const attached = ATTACHED.exec(word.text)?.[0];
    const option = attached?.replace(/=$/, "") ?? word.text;
    const kind = Object.entries(OPTIONS).find(([, pattern]) => pattern.test(option))?.[0];
    if (!kind) {
      // A variable without a path may hold options instead.
      if (URL_LIKE.test(word.text) && !curl.url?.text.includes("/")) curl.url = word;
      continue;
    }
    const value = attached ? sliceOf(word, { start: attached.length, end: word.text.length }) : words[++index];
    if (kind === "body") curl.body = value;
    else if (value && kind === "header") curl.headers.push(value);
    else if (value && kind === "login") curl.logins.push(value);
  }
  return curl;
}
