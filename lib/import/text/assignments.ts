import type { Excerpt } from "./excerpt";
import { type Literal, Refusal } from "./literal";
import { matchAt, type Outline, outlineOf } from "./outline";
import { endOfQuoted } from "./strings";
import { readValue, type Value } from "./value";

const AT_STATEMENT_START = String.raw`(?<=^[ \t]{0,40}(?:export )?(?:const |let |var )?)`;
const ASSIGNS = String.raw`(?: ?:[^=\n]{1,80})? = `;
const CHANGES = String.raw`\.(?:append|extend|insert|update|pop|push|unshift|splice)\(| \+= |\[[^=\n]{1,80}\] = `;
/** A name that a statement assigns to or changes. Needs the `m` flag. */
export const VARIABLE = String.raw`\b${AT_STATEMENT_START}[A-Za-z_][\w$.]{0,80}(?=${ASSIGNS}|${CHANGES})`;

const OPERATOR = new RegExp(ASSIGNS, "y");
const QUOTE = /[rbfu]{0,2}("""|'''|["'`])/y;
const WORD = /-?\d[\d._e-]*|[Tt]rue|[Ff]alse|None|null/y;
const IN_PARENTHESES = /(?:json\.dumps|JSON\.stringify)(?=\()|(?=\(\s*["'])/y;
const STATEMENT_END = /(?: as const)?[ \t]*(?:;|(?:(?:#|\/\/).*)?(?:$|\r?\n(?!\s*[+.?])))/y;
/** A name may be used many times, but the data must not outgrow the text without bound. */
const MAX_GROWTH = 20;

/** What the names in a script stand for, at the place that has been reached. */
export class Assignments {
  /** Values that went into a later one. */
  readonly absorbed = new Set<Value>();
  private readonly byName = new Map<string, { node: Literal; values: Value[] }>();
  private allowance: number;
  /** How far values have been outlined. A bracket that never closes must not have the same text read again. */
  private outlinedEnd = 0;

  constructor(private readonly excerpt: Excerpt) {
    this.allowance = MAX_GROWTH * excerpt.text.length;
  }

  /** `values` are those of the paste that the name's value is made of. */
  set(name: string, node: Value["node"], values: Value[]): void {
    this.byName.set(name, { node: node as Literal, values });
  }

  forget(name: string): void {
    this.byName.delete(name);
  }

  readonly lookUp = (name: string): Literal | undefined => {
    const node = this.byName.get(name)?.node;
    this.allowance -= node?.json?.length ?? 0;
    return this.allowance >= 0 ? node : undefined;
  };

  absorbInto({ usedNames }: Value): void {
    for (const name of usedNames) {
      for (const value of this.byName.get(name)?.values.splice(0) ?? []) this.absorbed.add(value);
    }
  }

  /** The string, number or constant that is assigned to the name that ends at `nameEnd`, if that is all that is. */
  scalarAfter(nameEnd: number, isJavaScript: boolean): { value: Value; end: number } | undefined {
    const { text } = this.excerpt;
    if (nameEnd < this.outlinedEnd) return undefined;
    const operator = matchAt(OPERATOR, text, nameEnd);
    const outline = operator && scalarOutline(text, nameEnd + operator[0].length);
    this.outlinedEnd = outline?.end ?? nameEnd;
    if (!outline || outline.fault || !matchAt(STATEMENT_END, text, outline.end)) return undefined;
    const language = isJavaScript ? "javascript" : "python";
    const value = readValue(this.excerpt, outline, { language, isLogged: false, assigned: this.lookUp });
    return value instanceof Refusal || value.source || value.node.children ? undefined : { value, end: outline.end };
  }
}

function scalarOutline(text: string, start: number): Outline | undefined {
  if (matchAt(IN_PARENTHESES, text, start)) return outlineOf(text, start, () => false);
  if (matchAt(WORD, text, start)) return { start, end: WORD.lastIndex, marks: [] };
  const quote = matchAt(QUOTE, text, start)?.[1];
  const quoted = quote === undefined ? undefined : endOfQuoted(text, QUOTE.lastIndex, quote);
  return quoted?.isClosed ? { start, end: quoted.end, marks: [] } : undefined;
}
