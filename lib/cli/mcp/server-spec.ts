import { readServerUrl, type ServerUrl } from "@/lib/loop/mcp/server-url";
import { SECRET_SHAPE } from "@/lib/session/secrets";
import { UsageError } from "../command-error";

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

const SECRET_NAME = /key|token|secret|passw|credential|auth/i;
const NAMED_VALUE = /([\w-]+)=["']?([^\s"']+)|(--[\w-]+)\s+["']?([^\s"']+)/g;
const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([^\s@/]+)@/g;
/** Words that start a server or hold its file, and say nothing about which it is. */
const GENERIC_WORD =
  /^(npx|npm|pnpm|bunx?|dlx|exec|uvx?|pipx|node|tsx|deno|python[\d.]*|docker|run|env|index|main|dist|build|src|bin|\.*)$/;

/** What the text of a command, with its variables as `NAME=value`, gives away. */
export function secretsIn(text: string): string[] {
  const named = [...text.matchAll(NAMED_VALUE)]
    .filter(([, variable, , option]) => SECRET_NAME.test(variable ?? option ?? ""))
    .map(([, , assigned, , given]) => assigned ?? given ?? "");
  const passwords = [...text.matchAll(PASSWORD_IN_URL)].map(([, password = ""]) => password);
  return [...named, ...passwords, ...(text.match(SECRET_SHAPE) ?? [])];
}

/** The value of `--mcp`: a command or a URL. */
export function specOfOption(text: string): ServerSpec {
  if (!text.trim()) throw new UsageError("--mcp needs the command that starts a server, or its URL.");
  const url = readServerUrl(text);
  if (url) return { kind: "http", name: url.label, url, headers: {} };
  const secrets = secretsIn(text);
  return { kind: "stdio", name: nameOfCommand(text, secrets), command: text, env: {}, secrets };
}

/** A session holds the name, so it is one word of the command and never its arguments. */
function nameOfCommand(command: string, secrets: string[]): string {
  const words = (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ""));
  const programs = words.filter((word) => !word.startsWith("-") && !word.includes("=") && !secrets.includes(word));
  for (const program of programs) {
    const segments = program
      .split(/[\\/]/)
      .map((segment) => segment.replace(/(?<=.)[@:].*|\.(\w?js|\w?ts|py|exe)$/, ""));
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
