import { CALLING_NAMES } from "@/lib/session/calling";
import { WIRE_IDS } from "@/lib/session/constants";
import { DEFAULT_CONCURRENCY } from "@/lib/trials/expect/run-suite";
import { UsageError } from "../command-error";
import { parseOptions, quote, readChoice, readWholeNumber } from "../options";
import { readStartModel, type StartModel } from "../serve-arguments";

const COMMAND = "toolfiddle test";
const DEFAULT_TIMEOUT_SECONDS = 120;
const MOST = { repeat: 10_000, concurrency: 64, timeout: 3600 };

type Calling = keyof typeof CALLING_NAMES;
const CALLINGS = Object.keys(CALLING_NAMES) as Calling[];

export const TEST_USAGE = `Usage: toolfiddle test FILE_OR_LINK... [--base-url URL --model ID [--wire FORMAT]]
                       [--repeat N] [--min-pass RATE] [--json] [--junit FILE]

Runs the tests and the contract tables of sessions. Only mocks answer calls.
It also scores BFCL files, with the answers in possible_answer/ beside them.

  --base-url URL   Where the model is. An endpoint that a file names is never contacted.
  --model ID       The model to ask.
  --wire FORMAT    ${WIRE_IDS.join(", ")}.
                   The default is the provider's own, or else openai-chat.
  --calling WAY    ${CALLINGS.join(", ")}. The default is the session's own.
  --repeat N       How often each test runs (default 1).
  --min-pass RATE  The share of each test's runs that must pass, as 0.8 or 80% (default: all).
  --concurrency N  How many requests are open at once (default ${DEFAULT_CONCURRENCY}).
  --timeout N      The seconds that the model may stay silent (default ${DEFAULT_TIMEOUT_SECONDS}).
  --json           Print one JSON object in place of the report.
  --junit FILE     Also write a JUnit XML report.
  -h, --help       Show this help.

The key is read from TOOLFIDDLE_API_KEY, or for a provider's own URL from its usual variable,
such as OPENAI_API_KEY. It exits 0 if every case passed, 1 if some failed, and 2 for bad input,
nothing to test, or a model that could not be asked.`;

const OPTIONS = {
  "base-url": { type: "string" },
  model: { type: "string" },
  wire: { type: "string" },
  calling: { type: "string" },
  repeat: { type: "string" },
  "min-pass": { type: "string" },
  concurrency: { type: "string" },
  timeout: { type: "string" },
  json: { type: "boolean" },
  junit: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

export interface TestArguments {
  inputs: string[];
  model?: StartModel;
  calling?: Calling;
  repeat: number;
  minPass: number;
  concurrency: number;
  timeoutSeconds: number;
  printsJson: boolean;
  junitFile?: string;
}

export function readTestArguments(args: string[]): TestArguments | "help" {
  const { values, positionals } = parseOptions(args, OPTIONS, COMMAND);
  if (values.help) return "help";
  if (positionals.length === 0) throw new UsageError("Name at least one file or link to test.", COMMAND);
  return {
    inputs: [...new Set(positionals)],
    model: readStartModel(values, COMMAND),
    calling: values.calling === undefined ? undefined : readChoice("calling", values.calling, CALLINGS, COMMAND),
    repeat: readCount("repeat", values.repeat) ?? 1,
    minPass: readRate(values["min-pass"] ?? "1"),
    concurrency: readCount("concurrency", values.concurrency) ?? DEFAULT_CONCURRENCY,
    timeoutSeconds: readCount("timeout", values.timeout) ?? DEFAULT_TIMEOUT_SECONDS,
    printsJson: values.json ?? false,
    junitFile: values.junit,
  };
}

function readCount(flag: keyof typeof MOST, text: string | undefined): number | undefined {
  return text === undefined ? undefined : readWholeNumber(flag, text, [1, MOST[flag]], COMMAND);
}

function readRate(text: string): number {
  const [, digits, percent] = /^(\d+(?:\.\d*)?|\.\d+)(%?)$/.exec(text) ?? [];
  // Moving the point in the text rounds once, and dividing by 100 would round twice.
  const rate = Number(percent ? `${digits}e-2` : digits);
  if (rate <= 1) return rate;
  throw new UsageError(`--min-pass must be from 0 to 1, or a percentage such as 80%, not ${quote(text)}.`, COMMAND);
}
