import type { JsonSource } from "@/lib/json/source";
import { CodeWriter, escapedLines, type Place, quoted, type ValueType } from "./code-writer";

const CONSTANTS: Record<string, string> = { true: "True", false: "False", null: "None" };
const TYPES = { string: "str", boolean: "bool", array: "list", object: "dict" };

export class PythonWriter extends CodeWriter {
  readonly step = "    ";
  readonly operators = { and: "and", or: "or", equals: "==" };
  protected readonly commentMark = "#";
  protected readonly bracePadding = "";

  string(typed: string): string {
    const text = this.encodable(typed);
    if (!text.includes("\n")) return quoted(text);
    return `"""${escapedLines(text).replace(/"(?="|$)/g, '\\"')}"""`;
  }

  key(text: string): string {
    return quoted(this.encodable(text));
  }

  computedKey(expression: string): string {
    return expression;
  }

  private encodable(text: string): string {
    if (!text.isWellFormed()) this.note("Half a surrogate pair is replaced by U+FFFD: Python cannot send it as UTF-8.");
    return text.toWellFormed();
  }

  protected scalar(json: string): string {
    return CONSTANTS[json] ?? json;
  }

  holds(): boolean {
    return true;
  }

  protected parsed(jsonString: string): string {
    return `json.loads(${jsonString})`;
  }

  protected requiredVariable(name: string): string {
    return `os.environ[${name}]`;
  }

  protected optionalVariable(name: string, otherwise: string): string {
    return `os.environ.get(${name}) or ${otherwise}`;
  }

  member(owner: string, key: string): Required<Place> {
    return { value: `${owner}.get(${this.key(key)})`, exists: `${this.key(key)} in ${owner}` };
  }

  isType(value: string, type: ValueType): string {
    // To `isinstance`, a boolean is a number.
    return type === "number" ? `type(${value}) in (int, float)` : `isinstance(${value}, ${TYPES[type]})`;
  }

  isPresent(value: string): string {
    return `${value} is not None`;
  }

  equals({ value, exists }: Place, wanted: JsonSource): string {
    const literal = this.literal(wanted, this.step);
    if (wanted.type === "null" && exists) return `${exists} and ${value} is None`;
    // To Python, True equals 1 and False equals 0.
    if (wanted.type === "number" && [0, 1].includes(Number(wanted.text))) {
      return `${this.isType(value, "number")} and ${value} == ${literal}`;
    }
    return `${value} ${wanted.type === "null" || wanted.type === "boolean" ? "is" : "=="} ${literal}`;
  }

  length(list: string): string {
    return `len(${list})`;
  }

  some(list: string, item: string, test: string): string {
    return `any(${test} for ${item} in ${list})`;
  }

  matches(text: string, pattern: string, ignoresCase: boolean): string {
    this.needs.add("regex");
    this.note("A `$regex` was written for JavaScript, and Python's `re` reads some patterns otherwise.");
    return `re.search(${this.key(pattern)}, ${text}${ignoresCase ? ", re.IGNORECASE" : ""})`;
  }

  not(test: string): string {
    return `not (${test})`;
  }

  identifier(words: string[]): string {
    return words.join("_");
  }

  guarded(test: string, statement: (indent: string) => string): string {
    return `    if ${test}:\n        ${statement("        ")}`;
  }

  statement(code: string): string {
    return code;
  }

  failure(message: string): string {
    return `raise RuntimeError(${this.string(message)})`;
  }

  sleep(milliseconds: number): string {
    this.needs.add("sleep");
    return `time.sleep(${milliseconds / 1000})`;
  }

  counter(name: string, earlierCalls: number): { declaration: string; statement: string } {
    this.needs.add("counter");
    return { declaration: `${name} = itertools.count(${earlierCalls + 1})\n\n`, statement: `call = next(${name})` };
  }

  implementation(name: string, body: string): string {
    return `def ${name}(args):\n${body}`;
  }
}
