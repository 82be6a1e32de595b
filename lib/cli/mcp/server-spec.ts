import { readServerUrl, type ServerUrl } from "@/lib/loop/mcp/server-url";
import { UsageError } from "../command-error";
import { secretsIn } from "./command-secrets";
import { wordsOf } from "./command-words";

export interface StdioSpec {
  kind: "stdio";
  name: string;
  command: string;
  /** Without them, `command` is a line for the shell. */
  args?: string[];
  env: Record<string, string>;
  cwd?: string;
  /** To be masked in whatever the server writes. */
  secrets: string[];
}

export interface HttpSpec {
  kind: "http";
  name: string;
  url: ServerUrl;
  headers: Record<string, string>;
}

export type ServerSpec = StdioSpec | HttpSpec;

/** Words that start a server or hold its file, and say nothing about which it is. */
const GENERIC_WORD =
  /^(npx|npm|pnpm|bunx?|dlx|exec|uvx?|pipx|node|tsx|deno|python[\d.]*|docker|podman|java|go|cargo|dotnet|ruby|(ba|z)?sh|run|env|index|main|dist|build|src|bin|cmd|~|\.*)$/;
/** Options of those launchers whose value is not the server either. */
const LAUNCHER_OPTION = /^(-[cevw]|--(env|env-file|volume|mount|network|with|python))$/;

/** The value of `--mcp`: a command or a URL. */
export function specOfOption(text: string): ServerSpec {
  if (!text.trim()) throw new UsageError("--mcp needs the command that starts a server, or its URL.");
  const url = readServerUrl(text);
  if (url) return { kind: "http", name: url.label, url, headers: {} };
  const words = wordsOf(text);
  const secrets = secretsIn(words);
  return { kind: "stdio", name: nameOfCommand(words, secrets), command: text, env: {}, secrets };
}

/** A session holds the name, so it is one word of the command and never its arguments. */
function nameOfCommand(words: string[], secrets: string[]): string {
  const programs = words.filter((word, position) => {
    const isSetting = word.startsWith("-") || word.includes("=") || LAUNCHER_OPTION.test(words[position - 1] ?? "");
    return !isSetting && !secrets.includes(word) && !/^(cd|&&)$/.test(word);
  });
  for (const program of programs) {
    const segments = program
      .split(/[\\/]/)
      .map((segment) => segment.replace(/(?<=.)[@:].*|\.(\w?js|\w?ts|py|rb|jar|exe)$/, ""));
    if (/^(node|npx|uvx?|python[\d.]*)$/.test(segments.at(-1) ?? "")) continue;
    const name = segments.findLast((segment) => !GENERIC_WORD.test(segment));
    if (name) return name;
  }
  return "server";
}

export function withUniqueNames(specs: ServerSpec[]): ServerSpec[] {
  const taken = new Set<string>();
  return specs.map((spec) => {
    let { name } = spec;
    for (let number = 2; taken.has(name); number++) name = `${spec.name}-${number}`;
    taken.add(name);
    return { ...spec, name };
  });
}
