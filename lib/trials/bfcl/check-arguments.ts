import { isOmission } from "@/lib/import/bfcl/accepted-calls";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asCode, listOf } from "@/lib/schema/wording";
import type { Call } from "@/lib/wire/reading";
import { declaredTypes, exactType, hasRightType, mistypedItem } from "./exact-types";
import { type Fault, shown } from "./fault";
import { differingKey, isAccepted } from "./values";

const MOST_ALTERNATIVES = 4;
const TYPE_WORDS = new Map([
  ["number", "a float"],
  ["integer", "an integer"],
  ["array", "a list"],
  ["object", "an object"],
  ["null", "null"],
]);
const typeWords = (type: string): string => TYPE_WORDS.get(type) ?? `a ${type}`;

export type Arguments = Map<string, JsonSource> | Fault;

export function readArguments({ name, argumentsText, emptyMeansNoArguments }: Call): Arguments {
  if (emptyMeansNoArguments && argumentsText.trim() === "") return new Map();
  const { source, problem } = parseStrict(argumentsText);
  if (source?.type === "object") return new Map(source.members);
  const why = problem ? `are not JSON (${problem.message})` : "are not an object";
  return { rule: "unreadable", detail: `those of ${asCode(name)} ${why}.` };
}

/** Each rule that the arguments break. `answer` has a list of accepted values for each parameter. */
export function checkArguments(given: Arguments, schema: JsonSource | undefined, answer: JsonSource): Fault[] {
  if (!(given instanceof Map)) return [given];
  const declared = new Map(schema?.at("properties")?.members);
  const required = new Set(schema?.at("required")?.items.flatMap(({ string }) => string ?? []));
  const accepted = new Map(answer.members.map(([name, values]) => [name, values.items]));

  const faults: Fault[] = [];
  for (const name of new Set([...required, ...accepted.keys()])) {
    if (given.has(name)) continue;
    if (required.has(name)) faults.push({ rule: "missing", detail: `${asCode(name)} is required.` });
    else if (!accepted.get(name)?.some(isOmission))
      faults.push({ rule: "missing", detail: `the answer does not let ${asCode(name)} be left out.` });
  }
  for (const [name, value] of given) {
    const fault = checkParameter(asCode(name), value, declared.get(name), accepted.get(name));
    if (fault) faults.push(fault);
  }
  return faults;
}

function checkParameter(
  name: string,
  value: JsonSource,
  schema: JsonSource | undefined,
  accepted: JsonSource[] | undefined,
): Fault | undefined {
  if (!schema) return { rule: "unexpected", detail: `${name} is not in the schema.` };
  if (!accepted) return { rule: "unexpected", detail: `${name} is not in the answer.` };
  if (!hasRightType(value, schema, accepted)) return typeFault(name, value, schema);
  const item = mistypedItem(value, schema, accepted);
  if (item) return typeFault(`an item of ${name}`, item, schema.at("items"));
  return isAccepted(value, accepted) ? undefined : valueFault(name, value, accepted);
}

function typeFault(subject: string, value: JsonSource, schema: JsonSource | undefined): Fault {
  const wanted = listOf(declaredTypes(schema).map(typeWords), "or");
  return {
    rule: "type",
    detail: `${subject} must be ${wanted}, and ${shown(value)} is ${typeWords(exactType(value))}.`,
  };
}

function valueFault(name: string, value: JsonSource, accepted: JsonSource[]): Fault {
  const values = accepted.filter((alternative) => !isOmission(alternative));
  const choices = [...values.map(shown), ...(values.length < accepted.length ? ["leaving it out"] : [])];
  const object = value.type === "object" && values.find(({ type }) => type === "object");
  const where = object ? `, which differs at the key ${asCode(differingKey(value, object) ?? "")}` : "";
  const wanted = listOf(choices, "or", MOST_ALTERNATIVES) || "no value";
  return { rule: "value", detail: `${name} is ${shown(value)}${where}. The answer accepts ${wanted}.` };
}
