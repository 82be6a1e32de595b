import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asArray, asString, tryParse } from "@/lib/json/value";
import { choicesOf } from "@/lib/schema/allows";
import { describeValue } from "@/lib/schema/describe";
import { Shape } from "@/lib/schema/shape";
import { pathOf, type Visit, walk } from "@/lib/schema/walk";
import type { ConversationRule } from "../history/subject";
import { isInvented } from "../mentions/is-invented";
import { Mentions } from "../mentions/mentions";
import type { Report } from "../rule";
import { nameOf } from "../sentences";
import type { ConversationItem } from "../verdict";

type CallItem = Extract<ConversationItem, { kind: "call" }>;

const MOST_HINTS_FOR_A_CALL = 5;
/** "Between 0 and 1" gives limits, not values. */
const RANGE = /\b(?:between|from) -?[\d.]{1,20} (?:and|to) -?[\d.]{1,20}/gi;

const asked = (text: string, argumentsText: string): ConversationItem[] => [
  { kind: "user", text },
  { kind: "call", name: "loan", argumentsText },
];

export const noSource: ConversationRule = {
  id: "arguments/no-source",
  severity: "hint",
  explanation:
    "A model would rather fill in a parameter than ask for it, and a made-up value passes validation. Tell it to ask when a value is missing, or make the parameter optional and state its default. This is only a hint, since the model may have worked the value out or known it.",
  examples: {
    passing: [asked("Borrow 10k at 5% for a dozen years", '{"amount":10000,"rate":0.05,"years":12}')],
    failing: [asked("Borrow $10,000", '{"amount":10000,"rate":0}'), asked("Pay off my loan", '{"account":"AC-12345"}')],
  },
  find(items) {
    const reports: (Report & { item: number })[] = [];
    const said = new Mentions();
    const shapes = new Map<string | undefined, Shape>();
    let proposed: string[] = [];
    for (const [position, item] of items.entries()) {
      if (item.kind === "call") {
        const shape = shapes.get(item.parameters) ?? Shape.of(tryParse(item.parameters ?? "{}"));
        shapes.set(item.parameters, shape);
        reports.push(...hintsFor(item, shape, said).map((hint) => ({ ...hint, item: position })));
      } else if (item.kind === "assistant") proposed.push(item.text);
      else said.add(item.text);
      if (item.kind !== "user") continue;
      // The model's own words count once the user has answered them: "Shall I assume 5%?" "Yes."
      for (const text of proposed) said.add(text);
      proposed = [];
    }
    return reports;
  },
};

function hintsFor(call: CallItem, shape: Shape, said: Mentions): Report[] {
  const { source } = parseStrict(call.argumentsText);
  if (source?.type !== "object") return [];
  const ofTool = new Mentions([call.name, call.description ?? ""]);
  const ofSchemas = new Map<Shape, Mentions>();
  const mentionsIn = (described: Shape): Mentions => {
    const mentions = ofSchemas.get(described) ?? new Mentions(suggestedBy(described));
    ofSchemas.set(described, mentions);
    return mentions;
  };
  const hints: Report[] = [];
  for (const visit of walk({ value: source, shape })) {
    if (hints.length === MOST_HINTS_FOR_A_CALL) break;
    const { value, within } = visit;
    if (!within || !isScalar(value)) continue;
    const sources = [said, ofTool, mentionsIn(visit.shape), mentionsIn(within.parent.shape)];
    if (!isInvented(value, keyOf(visit), sources)) continue;
    const path = pathOf(visit);
    const message = `${nameOf(path)} is ${describeValue(value)}, which has no source in the conversation or the schema. The model may have made it up.`;
    hints.push({ path, message });
  }
  return hints;
}

const isScalar = ({ type }: JsonSource): boolean => type === "number" || type === "string";

function keyOf({ within }: Visit): string {
  if (!within) return "";
  return typeof within.step === "string" ? within.step : keyOf(within.parent);
}

function suggestedBy({ parts }: Shape): string[] {
  return parts.flatMap(({ schema }) => {
    const values = [...choicesOf(schema), ...asArray(schema.examples), schema.example, schema.default];
    const texts = values.filter((value) => value !== undefined).map((value) => JSON.stringify(value));
    return [...texts, (asString(schema.description) ?? "").replace(RANGE, "")];
  });
}
