import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as v from "valibot";
import { textOf } from "@/lib/import/file-text";
import { parseTyped } from "@/lib/json/source";
import { asObject, isObject, type JsonObject } from "@/lib/json/value";
import { readServerUrl } from "@/lib/loop/mcp/server-url";
import { UsageError } from "../command-error";
import type { Environment } from "../relay/targets";
import { secretsIn } from "./command-secrets";
import type { ServerSpec } from "./server-spec";

const text = v.pipe(v.union([v.string(), v.number(), v.boolean()], "it has to be text"), v.transform(String));
// `v.record` would drop a name such as `constructor`.
const texts = v.optional(
  v.pipe(
    v.custom<JsonObject>(isObject, "it has to be an object"),
    v.transform((given) => new Map(Object.entries(given))),
    v.map(v.string(), text),
    v.transform((named) => Object.fromEntries(named)),
  ),
  {},
);
const entrySchema = v.object(
  {
    type: v.optional(text),
    disabled: v.optional(v.boolean("it has to be true or false")),
    command: v.optional(text),
    args: v.optional(v.array(text, "it has to be a list"), []),
    env: texts,
    cwd: v.optional(text),
    url: v.optional(text),
    headers: texts,
  },
  "it has to be an object",
);
type Entry = v.InferOutput<typeof entrySchema>;

const VARIABLE = /\$\{(?:env:)?([^}]*?)(?::-([^}]*))?\}/g;

interface ConfigFile {
  specs: ServerSpec[];
  /** A sentence for each server that is left out. */
  skipped: string[];
}

/** Reads the `mcpServers` file that MCP clients share, or VS Code's `servers`. */
export function readConfigFile(file: string, environment: Environment): ConfigFile {
  const config: ConfigFile = { specs: [], skipped: [] };
  for (const [name, value] of Object.entries(serversIn(file))) {
    const refusal = (cause: string): UsageError => new UsageError(`In ${file}, the server "${name}" ${cause}.`);
    const { success, output, issues } = v.safeParse(entrySchema, value);
    if (!success) throw refusal(`is wrong at ${v.getDotPath(issues[0]) ?? "its top"}: ${issues[0].message}`);
    if (output.disabled) config.skipped.push(`${name} is disabled.`);
    else if (output.type === "sse") config.skipped.push(`${name} uses HTTP+SSE, which Toolfiddle does not speak.`);
    else config.specs.push(specOf(name, expanded(output, environment, refusal), dirname(file), refusal));
  }
  return config;
}

function serversIn(file: string): Record<string, unknown> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  const { source, problem } = parseTyped(textOf(bytes));
  if (problem) throw new UsageError(`${file} is not JSON at ${problem.message}.`);
  const { mcpServers, servers = mcpServers } = asObject(JSON.parse(source.compact));
  if (isObject(servers) && Object.keys(servers).length > 0) return servers;
  throw new UsageError(`${file} names no server. They go in an object under "mcpServers".`);
}

type Refusal = (cause: string) => UsageError;

function expanded(entry: Entry, environment: Environment, refusal: Refusal): Entry {
  const lookUp = (_whole: string, name: string, fallback: string | undefined): string => {
    const value = environment[name] || fallback;
    if (value === undefined) throw refusal(`needs the environment variable ${name}, which is not set`);
    return value;
  };
  return JSON.parse(JSON.stringify(entry), (_key, value) =>
    typeof value === "string" ? value.replace(VARIABLE, lookUp) : value,
  );
}

function specOf(name: string, entry: Entry, folder: string, refusal: Refusal): ServerSpec {
  const { command, args, env, cwd, headers } = entry;
  if (command) {
    const variables = Object.entries(env).map(([variable, value]) => `${variable}=${value}`);
    const secrets = secretsIn([...variables, ...args]);
    return { kind: "stdio", name, command, args, env, cwd: cwd && resolve(folder, cwd), secrets };
  }
  const url = readServerUrl(entry.url ?? "");
  if (!url) throw refusal('needs a "command", or a "url" that starts with http:// or https://');
  return { kind: "http", name, url, headers };
}
