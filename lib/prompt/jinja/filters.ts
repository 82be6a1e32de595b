import type { Arguments } from "./arguments";
import { filled, joinedWith, replaced, stripped } from "./methods";
import { TEST_FILTER } from "./parse";
import { pythonJson, pythonText } from "./python-text";
import { testNamed } from "./tests";
import { derivedText } from "./traced-text";
import {
  boolean,
  integer,
  isDict,
  isList,
  isText,
  isTrue,
  isUndefined,
  itemsIn,
  list,
  pairsIn,
  type Text,
  text,
  undefinedValue,
  type Value,
} from "./values";

// The filters that the library lacks, or in which it differs from Python. It runs the rest.

type Filter = (
  operand: Value,
  args: Arguments,
  apply: (name: string, operand: Value, args: Arguments) => Value,
) => Value;

/** transformers replaces Jinja's own, which escapes HTML and sorts keys. */
const toJson: Filter = (operand, args) => {
  const indent = args.get(1, "indent");
  const separators = args.get(2, "separators");
  const [item, key] = separators ? itemsIn(separators).map(({ value }) => String(value)) : [];
  const options = {
    escapesUnicode: isTrue(args.get(0, "ensure_ascii")),
    indent: indent && indentation(indent, args),
    separators: item === undefined || key === undefined ? undefined : ([item, key] as [string, string]),
    sortsKeys: isTrue(args.get(3, "sort_keys")),
  };
  return pythonJson(operand, options, args.budget);
};

function indentation(width: Value, { budget }: Arguments): string {
  if (isText(width)) return width.value;
  budget.payForText(Number(width.value));
  return " ".repeat(Math.max(0, Number(width.value)));
}

const indent: Filter = (operand, args) => {
  const whole = pythonText(operand, args.budget);
  const margin = indentation(args.get(0, "width") ?? integer(4), args);
  const laterLine = isTrue(args.get(2, "blank")) ? "(?<=\\n)" : "(?<=\\n)(?=[^\\n])";
  const lineStarts = new RegExp(isTrue(args.get(1, "first")) ? `^|${laterLine}` : laterLine, "g");
  return filled(whole, lineStarts, () => {
    args.budget.payForValues(2);
    return text(margin, whole.source);
  });
};

function attributeOf(item: Value, path: Value | undefined): Value {
  let found: Value | undefined = item;
  for (const step of path ? String(path.value).split(".") : []) {
    if (found && isList(found)) found = found.value[Number(step)];
    else found = found?.value instanceof Map ? found.value.get(step) : undefined;
  }
  return found ?? undefinedValue();
}

function selecting(keeps: boolean, byAttribute: boolean): Filter {
  return (operand, given) => {
    const args = given.from(byAttribute ? 1 : 0);
    const name = args.string(0);
    const test = name === undefined ? isTrue : testNamed(name);
    const other = args.positional[1] ?? undefinedValue();
    const passes = (item: Value): boolean => test(attributeOf(item, byAttribute ? given.get(0) : undefined), other);
    return list(isTrue(operand) ? itemsIn(operand).filter((item) => passes(item) === keeps) : []);
  };
}

const map: Filter = (operand, args, apply) => {
  const name = args.string(0);
  const mapOne = (item: Value): Value => {
    if (name !== undefined) return apply(name, item, args.from(1));
    const found = attributeOf(item, args.named.get("attribute"));
    return isUndefined(found) ? (args.named.get("default") ?? found) : found;
  };
  return list(isTrue(operand) ? itemsIn(operand).map(mapOne) : []);
};

const withDefault: Filter = (operand, args) => {
  const isMissing = isUndefined(operand) || (isTrue(args.get(1, "boolean")) && !isTrue(operand));
  return isMissing ? (args.positional[0] ?? args.named.get("default_value") ?? text("")) : operand;
};

const length: Filter = (operand) => {
  if (isDict(operand)) return integer(operand.value.size);
  if (!isText(operand)) return integer(itemsIn(operand).length);
  let count = 0;
  for (const _character of operand.value) count++;
  return integer(count);
};

const join: Filter = (operand, args) => {
  const items = itemsIn(operand).map((item) => attributeOf(item, args.get(1, "attribute")));
  return joinedWith(pythonText(args.get(0, "d") ?? text(""), args.budget), items, args);
};

/** Python's `%` on a string, for `%s` and `%d`. */
export function percentFormatted(whole: Text, { positional, budget }: Arguments): Text {
  let next = 0;
  return filled(whole, /%./g, ([place]) => {
    if (place === "%%") return text("%");
    const value = positional[next++];
    if (!value || !["%s", "%d"].includes(place)) throw new Error(`the format \`${place}\` cannot be filled`);
    return pythonText(value, budget);
  });
}

function extreme(position: 0 | -1): Filter {
  return (operand, args, apply) =>
    itemsIn(apply("sort", list(itemsIn(operand)), args)).at(position) ?? undefinedValue();
}

const unique: Filter = (operand, args) => {
  const keepsCase = isTrue(args.get(0, "case_sensitive"));
  const seen = new Set<unknown>();
  const isNew = (item: Value): boolean => {
    const { value } = attributeOf(item, args.get(1, "attribute"));
    const key = typeof value === "string" && !keepsCase ? value.toLowerCase() : value;
    return !seen.has(key) && Boolean(seen.add(key));
  };
  return list(itemsIn(operand).filter(isNew));
};

const testWithArgument: Filter = (operand, args) => {
  const passes = testNamed(args.string(0) ?? "")(operand, args.positional[2] ?? undefinedValue());
  return boolean(passes === isTrue(args.get(1)));
};

const onText =
  (change: (whole: Text, args: Arguments) => Value): Filter =>
  (operand, args) =>
    change(pythonText(operand, args.budget), args);

export const FILTERS = new Map<string, Filter>([
  [TEST_FILTER, testWithArgument],
  ["tojson", toJson],
  ["string", onText((whole) => whole)],
  ["safe", onText((whole) => whole)],
  ["trim", onText((whole, args) => stripped(whole, args.string(0, "chars")))],
  ["upper", onText((whole) => derivedText(whole, whole.value.toUpperCase()))],
  ["lower", onText((whole) => derivedText(whole, whole.value.toLowerCase()))],
  ["replace", onText(replaced)],
  ["format", onText(percentFormatted)],
  ["indent", indent],
  ["join", join],
  ["length", length],
  ["count", length],
  ["default", withDefault],
  ["d", withDefault],
  ["items", pairsIn],
  ["list", (operand) => list(itemsIn(operand), operand.source)],
  ["first", (operand) => itemsIn(operand)[0] ?? undefinedValue()],
  ["last", (operand) => itemsIn(operand).at(-1) ?? undefinedValue()],
  ["min", extreme(0)],
  ["max", extreme(-1)],
  ["unique", unique],
  ["map", map],
  ["select", selecting(true, false)],
  ["reject", selecting(false, false)],
  ["selectattr", selecting(true, true)],
  ["rejectattr", selecting(false, true)],
]);
