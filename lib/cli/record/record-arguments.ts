import { readBaseUrl } from "@/lib/models/base-url";
import { UsageError } from "../command-error";
import { parseOptions, readPort, refusePositionals } from "../options";

const COMMAND = "toolfiddle record";
export const APP_PORT = 4718;

export const RECORD_USAGE = `Usage: toolfiddle record --upstream URL [--out FILE] [--port N] [--no-open]

Prints a base URL for your own app. Its traffic passes through unchanged, and each exchange with
the model appears in the page and is added to a file. Credentials are never stored.

  --upstream URL  The base URL that your app uses now, such as https://api.openai.com/v1.
  --out FILE      A new file to record into. The default is named after the time.
  --port N        The port (default ${APP_PORT}). 0 picks a free one.
  --no-open       Print the page's URL without opening a browser.
  -h, --help      Show this help.`;

const OPTIONS = {
  upstream: { type: "string" },
  out: { type: "string" },
  port: { type: "string" },
  "no-open": { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export interface RecordArguments {
  /** Without a final slash. */
  upstream: string;
  out?: string;
  port: number;
  opensBrowser: boolean;
}

export function readRecordArguments(args: string[]): RecordArguments | "help" {
  const { values, positionals } = parseOptions(args, OPTIONS, COMMAND);
  if (values.help) return "help";
  refusePositionals(positionals, COMMAND);
  const url = readBaseUrl(values.upstream ?? "");
  if (!url)
    throw new UsageError("--upstream must be an http or https URL, such as https://api.openai.com/v1.", COMMAND);
  if (url.query || url.secrets.length > 0) {
    throw new UsageError(
      "--upstream cannot hold a query or a credential. Your app sends those, and record adds none.",
      COMMAND,
    );
  }
  return {
    upstream: url.root,
    out: values.out,
    port: readPort(values.port, APP_PORT, COMMAND),
    opensBrowser: !values["no-open"],
  };
}
