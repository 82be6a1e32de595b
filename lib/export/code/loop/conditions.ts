import { OPERAND_TYPES, readPattern } from "@/lib/json/condition";
import type { JsonSource } from "@/lib/json/source";
import type { CodeWriter, Place, ValueType } from "../syntax/code-writer";

// A condition of a mock or a deny rule, as an expression in the program. lib/json/condition.ts is what it has to equal.

const ARGUMENTS: Place = { value: "args" };
const COMPARISONS: Record<string, string> = { $gt: ">", $gte: ">=", $lt: "<", $lte: "<=" };

export class ConditionWriter {
  constructor(private readonly code: CodeWriter) {}

  /** True if the arguments meet the condition. */
  test(wanted: JsonSource, place = ARGUMENTS): string {
    if (wanted.type === "array") {
      const { items } = wanted;
      const hasLength = `${this.code.length(place.value)} ${this.code.operators.equals} ${items.length}`;
      const tests = items.map((item, position) => this.test(item, { value: `${place.value}[${position}]` }));
      return this.all([this.code.isType(place.value, "array"), hasLength, ...tests]);
    }
    if (wanted.type !== "object") return this.code.equals(place, wanted);
    const { members } = wanted;
    const tests = members.flatMap(([key, operand]) =>
      key.startsWith("$") ? this.operator(key, operand, place) : this.test(operand, this.code.member(place.value, key)),
    );
    const isNested = members.length === 0 || members.some(([key]) => !key.startsWith("$"));
    return this.all(isNested && place !== ARGUMENTS ? [this.code.isType(place.value, "object"), ...tests] : tests);
  }

  /** Several tests all have to hold. They stay apart, so that two operators share the check of a type. */
  private operator(name: string, operand: JsonSource, place: Place): string | string[] {
    const { code } = this;
    const { value } = place;
    switch (name) {
      case "$eq":
        return code.equals(place, operand);
      case "$in":
        return this.any(operand.items.map((item) => this.test(item, place)));
      case "$not":
        return code.not(this.test(operand, place));
      case "$exists": {
        const exists = place.exists ?? code.data(true);
        return operand.text === "true" ? exists : code.not(exists);
      }
      case "$contains": {
        const hasItem = code.some(value, "item", this.test(operand, { value: "item" }));
        return [code.isType(value, "array"), hasItem];
      }
      case "$regex": {
        const { source, ignoresCase } = readPattern(operand.string ?? "");
        return [code.isType(value, "string"), code.matches(value, source, ignoresCase)];
      }
      default:
        return [code.isType(value, "number"), `${value} ${COMPARISONS[name]} ${code.literal(operand)}`];
    }
  }

  /** True if the condition compares an argument with a value of another type. Undefined if it never can. */
  clash(wanted: JsonSource, place = ARGUMENTS): string | undefined {
    if (wanted.type === "null") return undefined;
    if (wanted.type !== "object") return this.isOtherThan(wanted.type as ValueType, place);
    const clashes = wanted.members.flatMap(([key, operand]) =>
      key.startsWith("$") ? (this.operandClash(key, operand, place) ?? []) : this.memberClashes(key, operand, place),
    );
    return clashes.length > 0 ? this.any(clashes) : undefined;
  }

  private memberClashes(key: string, wanted: JsonSource, place: Place): string[] {
    const inner = this.clash(wanted, this.code.member(place.value, key));
    if (place === ARGUMENTS) return inner ? [inner] : [];
    const inObject = inner ? [this.all([this.code.isType(place.value, "object"), inner])] : [];
    return [this.isOtherThan("object", place), ...inObject];
  }

  private operandClash(name: string, operand: JsonSource, place: Place): string | undefined {
    if (name === "$exists") return undefined;
    if (name === "$not") return this.clash(operand, place);
    const isPresent = this.code.isPresent(place.value);
    if (operand.type === "null" || (operand.compact === "[]" && name === "$in")) return isPresent;
    if (name !== "$in") return this.isOtherThan(OPERAND_TYPES[name] ?? (operand.type as ValueType), place);
    const clashes = operand.items.map((item) => this.clash(item, place));
    return clashes.every((clash) => clash !== undefined) ? this.all(clashes) : undefined;
  }

  private isOtherThan(type: ValueType, { value }: Place): string {
    return this.all([this.code.isPresent(value), this.code.not(this.code.isType(value, type))]);
  }

  all(tests: string[]): string {
    return [...new Set(tests)].join(` ${this.code.operators.and} `) || this.code.data(true);
  }

  private any(tests: string[]): string {
    const different = [...new Set(tests)];
    if (different.length <= 1) return different[0] ?? this.code.data(false);
    return `(${different.join(` ${this.code.operators.or} `)})`;
  }
}
