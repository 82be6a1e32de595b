import { indentJson } from "@/lib/json/indent";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";
import { failureOf } from "@/lib/models/failure";
import { FAULTS } from "@/lib/models/fault-names";
import { formatCount } from "@/lib/schema/wording";
import { requestText } from "@/lib/session/request-text";
import { dataUrlOf } from "@/lib/session/result-content";
import type { AssistantTurn, ModelTurn, ResultTurn, Settings, Turn } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { type Call, spokenText } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { toolLabel } from "@/lib/wire/tool-definition";
import { readingOf } from "@/lib/wire/turn-reading";
import { WRITERS } from "@/lib/wire/writers";

/** What there is to say about something, by label. Two sides are compared label by label. */
export type Facts = Map<string, string>;

/** Deeper than this, a value is compared as text. */
const DEEPEST_ARGUMENT = 4;
const MOST_ARGUMENT_ROWS = 200;

const SETTING_LABELS: Record<keyof Settings, string> = {
  stream: "Streamed",
  toolChoice: "Tool choice",
  parallelCalls: "Parallel calls",
  maxTokens: "Token limit",
  temperature: "Temperature",
  reasoning: "Reasoning",
  logprobs: "Token probabilities",
  extraBody: "Extra body fields",
  runLimit: "Model turns per Run",
  validation: "Validation",
  onInvalid: "On an invalid call",
  calling: "Way of calling",
  callOpener: "Opening delimiter",
  callCloser: "Closing delimiter",
  promptedPrompt: "Tool prompt, prompted",
  structuredPrompt: "Tool prompt, structured",
};

function factsOf(entries: [string, string | undefined][]): Facts {
  return new Map(entries.filter((entry): entry is [string, string] => Boolean(entry[1])));
}

export function authorOf(turn: AssistantTurn): string {
  if (turn.kind !== "model") return turn.kind === "written" ? "Hand-written" : "Imported";
  const { connection } = turn.setup;
  return connection.kind === "simulated" ? "Simulated model" : connection.model;
}

export function setupFacts({ setup }: ModelTurn, texts: readonly string[]): Facts {
  const { connection, settings } = setup;
  const isSimulated = connection.kind === "simulated";
  const facts = factsOf([
    ["Format", WIRE_NAMES[connection.wire]],
    ["Base URL", connection.kind === "endpoint" ? connection.baseUrl : undefined],
    ["Fault", isSimulated && connection.fault ? FAULTS[connection.fault].label : undefined],
    ["System prompt", texts[setup.system]],
  ]);
  for (const [setting, value] of Object.entries({ ...settings, calling: settings.calling ?? "native" })) {
    if (value === undefined) continue;
    facts.set(SETTING_LABELS[setting as keyof Settings], typeof value === "object" ? value.name : String(value));
  }
  for (const position of setup.tools) {
    const definition = texts[position] ?? "";
    addFact(facts, `Tool ${toolLabel(definition)}`, definition);
  }
  return facts;
}

/** Whether two turns put the same conversation on the wire in different shapes. */
export const differOnWire = ({ setup: a }: ModelTurn, { setup: b }: ModelTurn): boolean =>
  a.connection.wire !== b.connection.wire || a.settings.calling !== b.settings.calling;

export function wireFacts(turn: ModelTurn, turns: readonly Turn[]): Facts {
  const { usage, assembled, parts } = readingOf(turn);
  // The message alone, as it goes back in the history. The envelope around it is much the same on both sides.
  const items =
    parts.length > 0 &&
    !failureOf(turn) &&
    WRITERS[turn.setup.connection.wire].writeEntry({ kind: "own", assembled }, () => {});
  const made = turn.setup.connection.kind === "simulated" ? " (simulated)" : "";
  const tokens = usage && `${formatCount(usage.input ?? 0)} in, ${formatCount(usage.output ?? 0)} out${made}`;
  return factsOf([
    ["Tokens", tokens ?? "not reported"],
    ["Request", indentJson(requestText(turns, turn))],
    ["Reply", items ? items.map((item) => indentJson(writeJson(item))).join("\n") : assembled],
  ]);
}

export function speechFacts(turn: AssistantTurn): Facts {
  const reading = readingOf(turn);
  return factsOf([
    ["Text", spokenText(reading)],
    ["Failure", turn.kind === "model" ? failureOf(turn)?.title : undefined],
  ]);
}

/** A fact for each value, as it was written. Undefined if the arguments cannot be taken apart. */
export function argumentFacts(call: Call): Facts | undefined {
  const { source } = parseStrict(argumentsString(call));
  if (source?.type !== "object") return undefined;
  const facts: Facts = new Map();
  const add = (value: JsonSource, label: string, depth: number): void => {
    const members = depth < DEEPEST_ARGUMENT ? value.members : [];
    if (members.length === 0) addFact(facts, label, value.compact);
    for (const [key, member] of members) add(member, `${label}.${key}`, depth + 1);
  };
  for (const [key, member] of source.members) add(member, key, 1);
  return facts.size > MOST_ARGUMENT_ROWS ? undefined : facts;
}

export function resultFacts(result: ResultTurn | undefined): Facts {
  if (!result) return new Map();
  const { text, isError, images = [], source } = result;
  return factsOf([
    ["Result", text || "(empty)"],
    ["Result from", isError ? `${source}, as an error` : source],
    ...images.map((image, position): [string, string] => [`Image ${position + 1}`, dataUrlOf(image)]),
  ]);
}

/** A duplicate key, or a second tool of one name, is a fact of its own. */
function addFact(facts: Facts, label: string, text: string): void {
  let free = label;
  for (let count = 2; facts.has(free); count++) free = `${label} (${count})`;
  facts.set(free, text);
}
