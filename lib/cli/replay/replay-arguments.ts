import { UsageError } from "../command-error";
import { parseOptions, readPort } from "../options";
import { APP_PORT } from "../record/record-arguments";

const COMMAND = "toolfiddle replay";

export const REPLAY_USAGE = `Usage: toolfiddle replay FILE_OR_LINK [--port N]

Prints a base URL that answers your app with the responses of a recording or a session, byte for
byte. It needs no key and contacts no one. A request has to say the same as a recorded one.

  --port N    The port (default ${APP_PORT}). 0 picks a free one.
  -h, --help  Show this help.`;

const OPTIONS = { port: { type: "string" }, help: { type: "boolean", short: "h" } } as const;

export interface ReplayArguments {
  source: string;
  port: number;
}

export function readReplayArguments(args: string[]): ReplayArguments | "help" {
  const { values, positionals } = parseOptions(args, OPTIONS, COMMAND);
  if (values.help) return "help";
  const [source, ...others] = positionals;
  if (source === undefined || others.length > 0) throw new UsageError("Name one file, or one link in quotes.", COMMAND);
  return { source, port: readPort(values.port, APP_PORT, COMMAND) };
}
