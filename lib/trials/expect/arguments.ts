import { canonicalJson } from "@/lib/json/canonical";
import { type JsonSource, parseStrict, parseTyped } from "@/lib/json/source";
import { sharedEnds } from "@/lib/json/span";
import { asCode, listOf } from "@/lib/schema/wording";
import type { ExpectedArgument, ExpectedCall } from "@/lib/session/types";
import { excerpt } from "./excerpt";

const MOST_LISTED = 5;

/** Each argument's value as canonical JSON, which is equal where the values are. */
export type Values = Map<string, string>;

export function valuesOf(argumentsText: string): Values | undefined {
  const { source } = parseStrict(argumentsText);
  if (source?.type !== "object") return undefined;
  return new Map(source.members.map(([name, value]) => [name, canonicalJson(value)]));
}

/** With neither field, any value will do. */
export function readAccepted({ kind, value }: ExpectedArgument): { accepted?: JsonSource[]; problem?: string } {
  if (kind === "present" || kind === "valid") return {};
  const { source, cause } = parseTyped(value);
  if (!source) return { problem: `This is not JSON: ${cause}.` };
  if (kind === "exact") return { accepted: [source] };
  const { items } = source;
  return items.length > 0 ? { accepted: items } : { problem: 'List the accepted values, as in `["a", "b"]`.' };
}

/** An expected call, read once to be held against many. */
export class WantedCall {
  readonly name: string;
  private readonly allowsOthers: boolean;
  private readonly listed: Set<string>;
  private readonly required: { name: string; accepted?: Set<string> }[];

  /** It throws if an expected value cannot be read. */
  constructor({ name, arguments: expected, allowsOthers }: ExpectedCall) {
    this.name = name;
    this.allowsOthers = allowsOthers ?? false;
    this.listed = new Set(expected.map((argument) => argument.name));
    this.required = expected
      .filter(({ kind }) => kind !== "valid")
      .map((argument) => {
        const { accepted, problem } = readAccepted(argument);
        if (problem) throw new Error(`The expected ${asCode(argument.name)} of ${asCode(name)}: ${problem}`);
        return { name: argument.name, accepted: accepted && new Set(accepted.map(canonicalJson)) };
      });
  }

  /** The names of the arguments that are missing, wrong or unwanted. */
  misses(values: Values): string[] {
    const wrong = this.required.filter(({ name, accepted }) => !isAccepted(values.get(name), accepted));
    const unwanted = this.allowsOthers ? [] : [...values.keys()].filter((name) => !this.listed.has(name));
    return [...wrong.map(({ name }) => name), ...unwanted];
  }

  explain(name: string, values: Values): string {
    const got = values.get(name);
    const place = `${excerpt(name)} of ${asCode(this.name)}`;
    const required = this.required.find((argument) => argument.name === name);
    if (!required) return `Expected no ${place}, and got ${excerpt(got ?? "")}.`;
    if (!required.accepted) return `Expected ${place} to be present, and it was left out.`;
    const accepted = [...required.accepted];
    const focus = sharedEnds(accepted[0] ?? "", got ?? "").start;
    const choices = accepted.map((value) => excerpt(value, accepted.length === 1 ? focus : 0));
    const came = got === undefined ? "it was left out" : `got ${excerpt(got, focus)}`;
    return `Expected ${place} to be ${listOf(choices, "or", MOST_LISTED)}, and ${came}.`;
  }
}

function isAccepted(value: string | undefined, accepted: Set<string> | undefined): boolean {
  return value !== undefined && (accepted?.has(value) ?? true);
}
