import { canonicalText } from "@/lib/json/canonical";
import { parseWithinLimit } from "@/lib/json/depth";
import { forEachToken } from "@/lib/json/tokens";
import type { Call } from "@/lib/wire/reading";
import type { SdkCall } from "./read-with-sdk";
import type { Row } from "./row";

type Key = (call: { id?: string; name: string }) => string;

/** From the surest to the last resort, which pairs what is left in order. */
const PAIRING_KEYS: Key[] = [({ id, name }) => JSON.stringify([id, name]), ({ name }) => name, () => ""];

function pairCalls(ours: Call[], theirs: SdkCall[]): Map<Call, SdkCall> {
  const pairs = new Map<Call, SdkCall>();
  const unpaired = new Set(theirs.toReversed());
  for (const keyOf of PAIRING_KEYS) {
    const waiting = new Map<string, SdkCall[]>([...unpaired].map((call) => [keyOf(call), []]));
    for (const call of unpaired) waiting.get(keyOf(call))?.push(call);
    for (const call of ours) {
      const partner = pairs.has(call) ? undefined : waiting.get(keyOf(call))?.pop();
      if (!partner) continue;
      pairs.set(call, partner);
      unpaired.delete(partner);
    }
  }
  return pairs;
}

export function compareCalls(ours: Call[], theirs: SdkCall[]): Row[] {
  const pairs = pairCalls(ours, theirs);
  const paired = new Set(pairs.values());
  let lastInput = "";
  const rows = ours.flatMap((call, position): Row[] => {
    const label = `Call ${position + 1}`;
    const partner = pairs.get(call);
    if (partner) {
      lastInput = partner.inputText === call.argumentsText ? "" : partner.inputText;
      return rowsOfPair(label, call, partner);
    }
    const isMerged = call.argumentsText !== "" && lastInput.endsWith(call.argumentsText);
    const difference = isMerged ? "Merged into the call before it" : "Dropped";
    return [{ label, wire: `${call.name} ${call.argumentsText}`, difference }];
  });
  const added = theirs.filter((call) => !paired.has(call));
  const difference = "Not a function call of its own on the wire";
  return [
    ...rows,
    ...added.map(({ name, inputText }) => ({ label: "Extra call", sdk: `${name} ${inputText}`, difference })),
  ];
}

function rowsOfPair(label: string, ours: Call, theirs: SdkCall): Row[] {
  const idChange = ours.id ? "Replaced with another id" : "Invented";
  const rows: Row[] = [
    {
      label: `${label} name`,
      wire: ours.name,
      sdk: theirs.name,
      difference: ours.name === theirs.name ? undefined : "Changed",
    },
    {
      label: `${label} id`,
      wire: ours.id,
      sdk: theirs.id,
      difference: (ours.id ?? "") === theirs.id ? undefined : idChange,
    },
    {
      label: `${label} arguments`,
      wire: ours.argumentsText,
      sdk: theirs.inputText,
      difference: argumentsChange(ours, theirs),
    },
  ];
  if (!theirs.invalid) return rows;
  return [
    ...rows,
    { label: `${label} validity`, sdk: theirs.invalid, difference: "Marked `invalid`, so it is not run" },
  ];
}

function argumentsChange({ argumentsText, emptyMeansNoArguments }: Call, { inputText }: SdkCall): string | undefined {
  if (argumentsText === inputText) return undefined;
  if (argumentsText.trim() === "" && inputText === "{}") {
    return emptyMeansNoArguments ? undefined : "`{}` for empty arguments";
  }
  const parsed = parseWithinLimit(argumentsText);
  if (parsed === undefined)
    return parseWithinLimit(inputText) === undefined ? "Changed" : "Broken JSON, passed as valid";
  const asRead = canonicalText(inputText);
  if (asRead !== canonicalText(JSON.stringify(parsed))) {
    if (parsed === inputText) return undefined;
    return inputText.startsWith(argumentsText) ? "Run together with more text" : "Changed";
  }
  if (asRead !== canonicalText(argumentsText)) return "A large number is rounded";
  return keyCount(argumentsText) > keyCount(inputText) ? "Only the last of duplicate keys is kept" : undefined;
}

function keyCount(json: string): number {
  let count = 0;
  forEachToken(json, (kind) => {
    if (kind === "key") count++;
  });
  return count;
}
