import { PROVIDERS } from "@/lib/models/providers";
import { UsageError } from "../command-error";
import { parseOptions, quote } from "../options";

export const STANDARD_INPUT = "-";

const COMMAND = "toolfiddle check";
const PROVIDER_IDS = PROVIDERS.map(({ id }) => id);
/** People name Google's API after its models. */
const ALIASES = new Map([["gemini", "google"]]);

export const CHECK_USAGE = `Usage: toolfiddle check FILE... [--provider NAME] [--json]

Finds faults in tool calling, in requests, responses, streams, tool lists, logs and
OpenAPI descriptions. It needs no key and sends nothing. The file - is standard input.

  --provider NAME  Whose rules apply. The default is taken from the URL or the model.
                   ${PROVIDER_IDS.slice(0, 6).join(", ")},
                   ${PROVIDER_IDS.slice(6).join(", ")}.
  --json           Print one line of JSON for each file.
  -h, --help       Show this help.

It exits with 0, with 1 if a finding is an error, and with 2 if a file cannot be read.`;

const OPTIONS = {
  provider: { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export interface CheckArguments {
  help: boolean;
  files: string[];
  provider?: string;
  printsJson: boolean;
}

export function readCheckArguments(args: string[]): CheckArguments {
  const { values, positionals: files } = parseOptions(args, OPTIONS, COMMAND);
  const help = values.help ?? false;
  if (files.length === 0 && !help) throw new UsageError("Name a file to check, or - for standard input.", COMMAND);
  if (files.indexOf(STANDARD_INPUT) !== files.lastIndexOf(STANDARD_INPUT)) {
    throw new UsageError("Standard input (-) can be read only once.", COMMAND);
  }
  const provider = values.provider === undefined ? undefined : readProvider(values.provider);
  return { help, files, provider, printsJson: values.json ?? false };
}

function readProvider(name: string): string {
  const id = ALIASES.get(name.toLowerCase()) ?? name.toLowerCase();
  if (PROVIDER_IDS.includes(id)) return id;
  throw new UsageError(`--provider must be one of ${PROVIDER_IDS.join(", ")}, not ${quote(name)}.`, COMMAND);
}
