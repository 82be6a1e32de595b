import type { JsonSource } from "@/lib/json/source";
import { CodeWriter, escapedLines, type Place, quoted, type ValueType } from "./code-writer";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export class TypeScriptWriter extends CodeWriter {
  readonly step = "  ";
  readonly operators = { and: "&&", or: "||", equals: "===" };
  protected readonly commentMark = "//";
  protected readonly bracePadding = " ";

  string(text: string): string {
    return text.includes("\n") ? `\`${escapedLines(text).replace(/`|\$\{/g, "\\$&")}\`` : quoted(text);
  }

  key(text: string): string {
    // Without brackets, it would set the object's prototype.
    if (text === "__proto__") return `[${quoted(text)}]`;
    return IDENTIFIER.test(text) ? text : quoted(text);
  }

  computedKey(expression: string): string {
    return `[${expression}]`;
  }

  protected scalar(json: string): string {
    if (!this.holds(json)) this.note(`JavaScript rounds \`${json}\` to \`${Number(json)}\`. Python and curl keep it.`);
    return json;
  }

  holds(numberText: string): boolean {
    return !/^-?\d{16,}$/.test(numberText) || String(Number(numberText)) === numberText;
  }

  protected parsed(jsonString: string): string {
    return `JSON.parse(${jsonString})`;
  }

  protected requiredVariable(name: string): string {
    this.needs.add("env");
    return `env(${name})`;
  }

  protected optionalVariable(name: string, otherwise: string): string {
    return `process.env[${name}] || ${otherwise}`;
  }

  member(owner: string, key: string): Required<Place> {
    const exists = `Object.hasOwn(${owner}, ${quoted(key)})`;
    if (key in Object.prototype)
      return { value: `Object.getOwnPropertyDescriptor(${owner}, ${quoted(key)})?.value`, exists };
    return { value: IDENTIFIER.test(key) ? `${owner}.${key}` : `${owner}[${quoted(key)}]`, exists };
  }

  isType(value: string, type: ValueType): string {
    if (type === "array") return `Array.isArray(${value})`;
    return type === "object"
      ? `(${value} instanceof Object && !Array.isArray(${value}))`
      : `typeof ${value} === "${type}"`;
  }

  isPresent(value: string): string {
    return `${value} != null`;
  }

  equals({ value }: Place, wanted: JsonSource): string {
    const literal = this.literal(wanted, this.step);
    if (wanted.type !== "array" && wanted.type !== "object") return `${value} === ${literal}`;
    this.needs.add("deep-equal");
    return `isDeepStrictEqual(${value}, ${literal})`;
  }

  length(list: string): string {
    return `${list}.length`;
  }

  some(list: string, item: string, test: string): string {
    return `${list}.some((${item}: any) => ${test})`;
  }

  matches(text: string, pattern: string, ignoresCase: boolean): string {
    return `new RegExp(${quoted(pattern)}${ignoresCase ? ', "i"' : ""}).test(${text})`;
  }

  not(test: string): string {
    return `!(${test})`;
  }

  identifier([first = "", ...rest]: string[]): string {
    return first + rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  }

  guarded(test: string, statement: (indent: string) => string): string {
    return `  if (${test}) {\n    ${statement("    ")}\n  }`;
  }

  statement(code: string): string {
    return `${code};`;
  }

  failure(message: string): string {
    return `throw new Error(${this.string(message)});`;
  }

  sleep(milliseconds: number): string {
    this.needs.add("sleep");
    return `await sleep(${milliseconds});`;
  }

  counter(name: string, earlierCalls: number): { declaration: string; statement: string } {
    return { declaration: `let ${name} = ${earlierCalls};`, statement: `const call = ++${name};` };
  }

  implementation(name: string, body: string): string {
    return `async function ${name}(args: Args) {\n${body}\n}`;
  }
}
