import { type JsonSource, parseStrict } from "@/lib/json/source";
import { unicodeEscape, writeJson } from "@/lib/json/write";
import type { Note } from "../kinds";
import type { Template, Variable } from "../variables";

/** An import or a helper, which a program has only if it is used. */
export type Need = "approve" | "counter" | "deep-equal" | "env" | "evaluate" | "fraction" | "regex" | "sleep";

export type ValueType = "string" | "number" | "boolean" | "array" | "object";

/** An expression for an argument, or a part of one. `exists` is false if it was left out. */
export interface Place {
  value: string;
  exists?: string;
}

const LINE_WIDTH = 100;
/** Python refuses to compile brackets that are nested much deeper. */
const DEEPEST_LITERAL = 60;
/** Characters that end a line, cannot be seen, or make an editor show code in another order. */
const UNSAFE_CHARACTER = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\uFEFF]/gu;

/** A string that means the same in JSON, JavaScript and Python. */
export const quoted = (text: string): string => JSON.stringify(text).replace(UNSAFE_CHARACTER, unicodeEscape);

/** The lines of a string that spans several. Backslashes are escaped, and its own quotes are not yet. */
export const escapedLines = (text: string): string =>
  text.replaceAll("\\", "\\\\").replace(UNSAFE_CHARACTER, (found) => (found === "\n" ? found : unicodeEscape(found)));

/** Leaves out what is falsy, so that a line can be optional. */
export const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n");
export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

/** How a language spells things. Users' text reaches a program only through `string`, `literal` and `comment`. */
export abstract class CodeWriter {
  readonly needs = new Set<Need>();
  readonly variables = new Set<string>();
  /** One level of indentation. */
  abstract readonly step: string;
  abstract readonly operators: { and: string; or: string; equals: string };
  protected abstract readonly commentMark: string;
  protected abstract readonly bracePadding: string;

  constructor(readonly note: Note) {}

  abstract string(text: string): string;
  abstract key(text: string): string;
  abstract computedKey(expression: string): string;
  /** A number, `true`, `false` or `null`. */
  protected abstract scalar(json: string): string;
  protected abstract parsed(jsonString: string): string;
  protected abstract requiredVariable(name: string): string;
  protected abstract optionalVariable(name: string, otherwise: string): string;
  /** Whether the language can hold this number as it is written. */
  abstract holds(numberText: string): boolean;

  abstract member(owner: string, key: string): Required<Place>;
  abstract isType(value: string, type: ValueType): string;
  abstract isPresent(value: string): string;
  abstract equals(place: Place, wanted: JsonSource): string;
  abstract length(list: string): string;
  abstract some(list: string, item: string, test: string): string;
  abstract matches(text: string, pattern: string, ignoresCase: boolean): string;
  abstract not(test: string): string;

  /** A name in the language's own case. */
  abstract identifier(words: string[]): string;
  abstract guarded(test: string, statement: (indent: string) => string): string;
  abstract statement(code: string): string;
  abstract failure(message: string): string;
  abstract sleep(milliseconds: number): string;
  /** What is declared before a function, and its first statement, which gives `call` its number. */
  abstract counter(name: string, earlierCalls: number): { declaration: string; statement: string };
  abstract implementation(name: string, body: string): string;

  comment(text: string, indent = ""): string {
    const commented = text.split(/\r?\n/).map((line) => {
      const shown = line.replaceAll("\t", "  ").replace(UNSAFE_CHARACTER, unicodeEscape);
      return `${indent}${this.commentMark} ${shown}`.trimEnd();
    });
    return commented.join("\n");
  }

  variable({ variable }: Variable, otherwise?: string): string {
    if (otherwise !== undefined) return this.optionalVariable(quoted(variable), quoted(otherwise));
    this.variables.add(variable);
    return this.requiredVariable(quoted(variable));
  }

  template(template: Template): string {
    const pieces = template.filter(Boolean);
    return (
      pieces.map((piece) => (typeof piece === "string" ? this.string(piece) : this.variable(piece))).join(" + ") || '""'
    );
  }

  /** Plain data, in which `RawJson` keeps its literals. */
  data(value: unknown, indent = ""): string {
    const { source, problem } = parseStrict(writeJson(value));
    if (problem) throw new Error(`This cannot be written as code: ${problem.message}.`);
    return this.literal(source, indent);
  }

  literal(value: JsonSource, indent = ""): string {
    if (value.type === "string") return this.string(value.string ?? "");
    if (value.type !== "array" && value.type !== "object") return this.scalar(value.text);
    if (indent.length > DEEPEST_LITERAL * this.step.length) return this.parsed(quoted(value.compact));
    const inner = indent + this.step;
    if (value.type === "array") {
      const items = value.items.map((item) => this.literal(item, inner));
      return this.list("[", items, "]", indent);
    }
    // As in JSON, the last of duplicate keys counts.
    const members = [...new Map(value.members)].map(([key, member]) => this.entry(key, this.literal(member, inner)));
    return this.object(members, indent);
  }

  entry(key: string, code: string): string {
    return `${this.key(key)}: ${code}`;
  }

  object(entries: (string | false | undefined)[], indent = ""): string {
    return this.list("{", entries, "}", indent);
  }

  /** On one line if that fits. The items have to be written for one step in from `indent`. */
  list(open: string, optionalItems: (string | false | undefined)[], close: string, indent = ""): string {
    const items = optionalItems.filter((item): item is string => Boolean(item));
    if (items.length === 0) return open + close;
    // Room is left for the key that comes before it, or for a declaration, which is longer.
    const before = indent ? 16 : 45;
    const width = items.reduce((sum, item) => sum + item.length + 2, indent.length + open.length + before);
    if (width <= LINE_WIDTH && !items.some((item) => item.includes("\n"))) {
      const padding = open === "{" ? this.bracePadding : "";
      return open + padding + items.join(", ") + padding + close;
    }
    return `${open}\n${items.map((item) => `${indent}${this.step}${item},\n`).join("")}${indent}${close}`;
  }
}
