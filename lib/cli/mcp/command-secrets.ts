import { isKeyLike, SECRET_SHAPE } from "@/lib/session/secrets";
import { wordsOf } from "./command-words";

const SECRET_NAME = /key|token|secret|passw|passphrase|credential|cookie|auth(?!or(?!iz))|(^|[-_])(pass|pwd|pat)$/i;
/** Such a value says how or where to sign in, and masking it would spoil results. */
const SETTING_NAME = /[-_](mode|type|method|file|path|dir|host|region)$/i;
const FILE_PATH = /^([~.]*\/|[a-z]:\\).*\.\w{2,5}$/i;

const OPTION = /^--[\w-]+$/;
const ASSIGNMENT = /^([\w-]+)=(.+)$/s;
/** A header, a member of JSON, or a part of a query or a connection string. */
const INNER_VALUE = /(?<![\w/-])([\w-]+)["']?[=:](?=\s*["']?(?:(?:Bearer|Basic|Token) )?([^\s"'&;]+))/gi;
const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([^\s@/]+)@/g;
const URL_PATH = /https?:\/\/[^\s/]+(\/[^\s?#"']*)/g;
/** Shorter segments with a digit are versions and the names of projects. */
const SHORTEST_IN_PATH = 20;

/** What a command gives away. Its variables are among the words, as `NAME=value`. */
export function secretsIn(words: string[]): string[] {
  const secrets = words.flatMap((word, position) => {
    const named = namedValues(word, words[position + 1]).filter(isSecret);
    // A word can be a command of its own, as after `sh -c`.
    const inner = wordsOf(word);
    return [...named.map(([, value]) => value), ...unnamedIn(word), ...(inner.length > 1 ? secretsIn(inner) : [])];
  });
  return [...new Set(secrets)];
}

type NamedValue = [name: string, value: string];

function namedValues(word: string, next: string | undefined): NamedValue[] {
  if (OPTION.test(word)) return next === undefined || next.startsWith("--") ? [] : [[word, next]];
  const assignment = ASSIGNMENT.exec(word);
  const matches = [...(assignment ? [assignment] : []), ...word.matchAll(INNER_VALUE)];
  return matches.map(([, name = "", value = ""]) => [name, value]);
}

function isSecret([name, value]: NamedValue): boolean {
  return SECRET_NAME.test(name) && !SETTING_NAME.test(name) && !FILE_PATH.test(value);
}

function unnamedIn(word: string): string[] {
  const passwords = [...word.matchAll(PASSWORD_IN_URL)].map(([, password = ""]) => password);
  const segments = [...word.matchAll(URL_PATH)].flatMap(([, path = ""]) => path.split("/"));
  const inPaths = segments.filter((part) => part.length >= SHORTEST_IN_PATH && /\d/.test(part) && isKeyLike(part));
  return [...passwords, ...inPaths, ...(word.match(SECRET_SHAPE) ?? [])];
}
