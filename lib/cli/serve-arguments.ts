import { type BaseUrl, readBaseUrl } from "@/lib/models/base-url";
import { WIRE_IDS } from "@/lib/session/constants";
import type { WireId } from "@/lib/session/types";
import { UsageError } from "./command-error";
import { parseOptions, readChoice, readPort, refusePositionals } from "./options";

const DEFAULT_PORT = 4717;

export const USAGE = `Usage: toolfiddle [--port N] [--no-open] [--base-url URL --model ID [--wire FORMAT]]
                  [--mcp COMMAND]... [--mcp-config FILE]...
       toolfiddle check FILE... [--provider NAME] [--json]
       toolfiddle test FILE_OR_LINK... [--base-url URL --model ID] [--repeat N] [--json]
       toolfiddle record --upstream URL [--out FILE] [--port N] [--no-open]
       toolfiddle replay FILE_OR_LINK [--port N]

Serves the Toolfiddle playground on this computer and opens it. Each of the other commands has
its own --help: check finds faults in logs, test runs a session's tests, record watches your app's
traffic, and replay serves it again.

  --port N        The port (default ${DEFAULT_PORT}). 0 picks a free one.
  --no-open       Print the URL without opening a browser.
  --base-url URL  An endpoint to start with, such as http://localhost:11434/v1.
  --model ID      The model to start with.
  --wire FORMAT   ${WIRE_IDS.join(", ")}.
                  The default is the provider's own, or else openai-chat.
  --mcp COMMAND   An MCP server to offer: the command that starts it, in quotes, or its URL.
  --mcp-config FILE
                  A JSON file of MCP servers, under "mcpServers".
  -h, --help      Show this help.
  -v, --version   Show the version.

Keys are read from the providers' usual variables, such as OPENAI_API_KEY, and from
TOOLFIDDLE_API_KEY for --base-url. The page never sees them.`;

const OPTIONS = {
  port: { type: "string" },
  "no-open": { type: "boolean" },
  "base-url": { type: "string" },
  model: { type: "string" },
  wire: { type: "string" },
  mcp: { type: "string", multiple: true },
  "mcp-config": { type: "string", multiple: true },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

export interface StartModel {
  baseUrl: BaseUrl;
  model: string;
  wire?: WireId;
}

type ModelFlags = Partial<Record<"base-url" | "model" | "wire", string>>;

export interface ServeArguments {
  help: boolean;
  version: boolean;
  port: number;
  opensBrowser: boolean;
  start?: StartModel;
  mcp: string[];
  mcpConfigs: string[];
}

export function readServeArguments(args: string[]): ServeArguments {
  const { values, positionals } = parseOptions(args, OPTIONS);
  refusePositionals(positionals);
  return {
    help: values.help ?? false,
    version: values.version ?? false,
    port: readPort(values.port, DEFAULT_PORT),
    opensBrowser: !values["no-open"],
    start: readStartModel(values),
    mcp: values.mcp ?? [],
    mcpConfigs: values["mcp-config"] ?? [],
  };
}

export function readStartModel({ "base-url": url, model, wire }: ModelFlags, command?: string): StartModel | undefined {
  if (url === undefined) {
    if (model !== undefined) throw new UsageError("--model needs --base-url, to say where the model is.", command);
    if (wire !== undefined) throw new UsageError("--wire needs --base-url and --model.", command);
    return undefined;
  }
  const baseUrl = readBaseUrl(url);
  // The value is not repeated: credentials cannot be found, and so not masked, in text that is no URL.
  if (!baseUrl)
    throw new UsageError("--base-url must be an http or https URL, such as http://localhost:11434/v1.", command);
  if (!model?.trim()) throw new UsageError("--base-url needs --model, with the id of the model.", command);
  return {
    baseUrl,
    model: model.trim(),
    wire: wire === undefined ? undefined : readChoice("wire", wire, WIRE_IDS, command),
  };
}
