import type { WrittenNode } from "@/lib/json/edit-style";
import type { Span } from "@/lib/json/span";
import type { Mark } from "./marks";

/** A value that is written in Python or JavaScript. */
export interface Literal extends WrittenNode {
  /** Undefined for what is left out of an object, such as `undefined`. */
  json: string | undefined;
  children?: Literal[];
  className?: string;
  /** The literals that make up a string. */
  strings?: Span[];
  /** The value of which a string is the JSON, as in `json.dumps(…)`. */
  serialised?: Literal;
  /** An object that is written as a list of pairs. */
  isPairs?: boolean;
}

/** Why a parser refused a value. `isCode` if it is well formed, but needs evaluating. */
export class Refusal {
  constructor(
    readonly offset: number,
    readonly cause: string,
    readonly isCode = false,
  ) {}
}

const CONSTANTS = new Map([
  ["True", "true"],
  ["true", "true"],
  ["False", "false"],
  ["false", "false"],
  ["None", "null"],
  ["null", "null"],
  ["undefined", undefined],
]);
const NOT_GIVEN = /^(?:\w+\.)?(?:NOT_GIVEN|not_given|omit)$/;
const SCHEMA_TYPE = /^[\w.]*Type\.(OBJECT|STRING|NUMBER|INTEGER|BOOLEAN|ARRAY|NULL)$/;
const DECIMAL = /^(-?)(\d*)(?:(\.)(\d*))?(e[+-]?\d+)?$/i;
const QUOTED_LENGTH = 40;
/** Each time that a text is serialised again, its backslashes double. */
const SERIALISED_TOO_OFTEN = "\\".repeat(255);
const TRANSPORT_OPTION = /^(?:(?:extra_)?headers|signal|timeout|api_key)$/;

/** Builds the values of one stretch of code. The spans that it is given count from the start of that. */
export class LiteralBuilder {
  /** The names whose values were taken in. */
  readonly usedNames = new Set<string>();
  private readonly standIns = new Map<number, Mark>();
  private readonly classMarks = new Map<number, Mark>();

  constructor(
    readonly code: string,
    private readonly base: number,
    marks: Mark[],
    private readonly assigned: (name: string) => Literal | undefined,
  ) {
    for (const mark of marks) {
      if (mark.value) this.standIns.set(mark.start, mark);
      else if (!mark.cut && mark.standIn === "") this.classMarks.set(mark.end, mark);
    }
  }

  textOf(span: Span): string {
    return this.code.slice(span.start, span.end);
  }

  scalar(span: Span, json: string | undefined): Literal {
    return { type: "null", json, ...this.placed(span) };
  }

  string(span: Span, value: string, literals: Span[] = []): Literal {
    const strings = literals.map((literal) => this.moved(literal));
    return { type: "string", value, json: JSON.stringify(value), strings, ...this.placed(span) };
  }

  serialised(span: Span, value: Literal): Literal {
    if (value.json === undefined || value.json.includes(SERIALISED_TOO_OFTEN)) return this.refuse(span);
    return { ...this.string(span, value.json), serialised: value };
  }

  /** The value of a member of the outermost object. One that only says how to send is left out if it is code. */
  option(key: Literal, span: Span, read: () => Literal): Literal {
    try {
      return read();
    } catch (error) {
      if (error instanceof Refusal && TRANSPORT_OPTION.test(key.value)) return this.scalar(span, undefined);
      throw error;
    }
  }

  /** The digits stay as written, in JSON's spelling. */
  number(span: Span): Literal {
    const standIn = this.standIns.get(this.base + span.start);
    if (standIn) return this.scalar({ start: span.start, end: standIn.end - this.base }, standIn.value?.json);
    const written = this.textOf(span).replace(/[\s_+](?<![eE]\+)|n$/g, "");
    if (/^-?0[box][\da-f]+$/i.test(written))
      return this.scalar(span, `${written.startsWith("-") ? "-" : ""}${BigInt(written.replace("-", ""))}`);
    const [matched, sign, whole = "", point, fraction, exponent = ""] = DECIMAL.exec(written) ?? [];
    if (!matched || /^0\d/.test(whole)) return this.refuse(span);
    return this.scalar(span, `${sign}${whole || 0}${point ? `.${fraction || 0}` : ""}${exponent}`);
  }

  /** A constant, or a name to which the text assigned a value. */
  named(span: Span): Literal {
    const name = this.textOf(span);
    if (CONSTANTS.has(name) || NOT_GIVEN.test(name)) return this.scalar(span, CONSTANTS.get(name));
    const type = SCHEMA_TYPE.exec(name)?.[1];
    if (type) return this.string(span, type);
    if (/^(?:NaN|nan|Infinity|inf)$/.test(name)) throw this.refusal(span.start, `JSON has no \`${name}\``, true);
    const value = this.assigned(name);
    if (!value) return this.refuse(span);
    this.usedNames.add(name);
    return this.widened(value, span);
  }

  /** The same value, standing at `span`, which may take in parentheses or a wrapper around it. */
  widened(value: Literal, span: Span): Literal {
    return { ...value, ...this.placed(span) };
  }

  list(span: Span, items: Literal[]): Literal {
    const json = joined(items.map((item) => item.json ?? "null"));
    return { type: "array", children: items, json: `[${json}]`, ...this.container(span) };
  }

  member(span: Span, key: Literal, value: Literal): Literal {
    const name: string = key.value ?? key.json;
    const isLeftOut = value.json === undefined || key.json === undefined;
    return {
      offset: this.base + span.start,
      length: Math.max(span.end - span.start, value.offset + value.length - this.base - span.start),
      type: "property",
      children: [key.value === name ? key : { ...key, value: name }, value],
      json: isLeftOut ? undefined : `${JSON.stringify(name)}:${value.json}`,
    };
  }

  object(span: Span, members: Literal[]): Literal {
    const json = joined(members.flatMap((member) => member.json ?? []));
    return { type: "object", children: members, json: `{${json}}`, ...this.container(span) };
  }

  /** As `OrderedDict([(key, value)])` takes its members. */
  fromPairs(span: Span, pairs: Literal): Literal {
    const members = (pairs.children ?? []).map(({ type, offset, length, children = [] }) => {
      const [key, value] = children;
      if (type !== "array" || !key || !value || children.length > 2) return this.refuse(span);
      return this.member({ start: offset - this.base, end: offset + length - this.base }, key, value);
    });
    return { ...this.object(span, members), inside: pairs.inside, isPairs: true };
  }

  refuse(span: Span): never {
    const written = this.textOf(span)
      .slice(0, QUOTED_LENGTH)
      .split(/[\r\n]/)[0];
    if (/^[“”‘’]/.test(this.textOf(span)))
      throw this.refusal(span.start, "these quotes are curly. Use straight ones", true);
    throw this.refusal(span.start, `\`${written}\` is code, not data. Put its value in its place`, true);
  }

  refusal(offset: number, cause: string, isCode = false): Refusal {
    return new Refusal(this.base + offset, cause, isCode);
  }

  private container(span: Span): Pick<Literal, "offset" | "length" | "inside" | "className"> {
    const { start, end } = this.moved(span);
    const mark = this.classMarks.get(start);
    const offset = mark?.start ?? start;
    return { offset, length: end - offset, inside: { start: start + 1, end: end - 1 }, className: mark?.className };
  }

  private moved(span: Span): Span {
    return { start: this.base + span.start, end: this.base + span.end };
  }

  private placed(span: Span): { offset: number; length: number } {
    return { offset: this.base + span.start, length: span.end - span.start };
  }
}

/** Unlike `join`, adding strings does not copy them, which would happen again at every level. */
const joined = (parts: string[]): string => parts.reduce((all, part) => (all ? `${all},${part}` : part), "");
