import { callsOf, type Reading, spokenText, type Usage } from "@/lib/wire/reading";
import { compareCalls } from "./compare-calls";
import type { SdkReading } from "./read-with-sdk";
import type { Row } from "./row";

/** The providers' words for what the SDK's finish reasons say. */
const SPELLINGS = new Map([
  ["stop", ["end_turn", "completed"]],
  ["tool-calls", ["tool_calls", "tool_use"]],
  ["length", ["max_tokens", "max_output_tokens"]],
  ["content-filter", ["content_filter"]],
  ["error", ["failed"]],
]);
const COUNTS = ["input", "cached", "output", "reasoning"] as const;

/** A row for everything that either reading has. */
export function compareWithSdk(ours: Reading, theirs: SdkReading): Row[] {
  const reasoning = ours.parts.map((part) => (part.kind === "reasoning" ? part.text : "")).join("");
  const rows = [
    errorRow(ours, theirs),
    textRow("Reasoning", reasoning, theirs.reasoning),
    textRow("Text", spokenText(ours), theirs.text),
    ...compareCalls(callsOf(ours), theirs.calls),
    finishRow(ours.finishReason, theirs.finishReason),
    usageRow(ours.usage ?? {}, theirs.usage ?? {}),
  ];
  return rows.filter(({ wire, sdk }) => wire || sdk);
}

function textRow(label: string, wire: string, sdk: string): Row {
  if (wire === sdk) return { label, wire, sdk };
  if (!wire || !sdk) return { label, wire, sdk, difference: sdk ? "Added" : "Dropped" };
  return { label, wire, sdk, difference: wire.startsWith(sdk) ? "Cut short" : "Changed" };
}

function finishRow(wire: string | undefined, sdk: string | undefined): Row {
  const row = { label: "Finish reason", wire, sdk };
  if (!wire || !sdk) return { ...row, difference: sdk ? "Supplied by the SDK" : "Dropped" };
  const word = wire.toLowerCase();
  return word === sdk || SPELLINGS.get(sdk)?.includes(word) ? row : { ...row, difference: "Renamed" };
}

function errorRow({ error }: Reading, { errors, thrown }: SdkReading): Row {
  const sdk = [...errors, ...(thrown ? [thrown] : [])].join("\n");
  const row = { label: "Error", wire: error?.message, sdk };
  if (!error) return { ...row, difference: thrown ? "Thrown by the SDK itself" : "Reported by the SDK itself" };
  if (!sdk) return { ...row, difference: "Swallowed" };
  return sdk.includes(error.message) ? row : { ...row, difference: "The provider's words are not in the message" };
}

function usageRow(ours: Usage, theirs: Usage): Row {
  const inWords = (usage: Usage): string =>
    COUNTS.flatMap((count) => (usage[count] ? [`${usage[count]} ${count}`] : [])).join(", ");
  const row = { label: "Tokens", wire: inWords(ours), sdk: inWords(theirs) };
  const differing = COUNTS.filter((count) => ours[count] !== undefined && ours[count] !== (theirs[count] ?? 0));
  if (differing.length === 0) return row;
  return { ...row, difference: row.sdk ? `Counted differently: ${differing.join(", ")}` : "Dropped" };
}
