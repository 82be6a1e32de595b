import { readCondition } from "@/lib/json/condition";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { hasMock } from "@/lib/loop/mocks/mock";
import { denial } from "@/lib/loop/results";
import { checkPermission } from "@/lib/rules/permission";
import { asCode } from "@/lib/schema/wording";
import type { Permission, ResultContent } from "@/lib/session/types";
import { type CodeWriter, lines } from "../syntax/code-writer";
import type { Behaviour } from "./behaviour";
import { ConditionWriter } from "./conditions";
import { javaScriptStatement } from "./javascript-mock";
import type { PlannedTool } from "./plan";

export interface Implementation {
  tool: PlannedTool;
  /** The function's. */
  name: string;
  code: string;
}

/** A longer result stays a string, which nobody will edit and a compiler reads faster. */
const LONGEST_LITERAL = 20_000;
const MOST_NAMED = 5;

/** A function for each tool, which holds to its permission and then answers as its mock does. */
export function writeImplementations(code: CodeWriter, tools: PlannedTool[]): Implementation[] {
  const caveats = new Map<string, Set<string>>();
  const timesUsed = new Map<string, number>();
  const implementations = tools.map((tool) => {
    const { name: toolName } = tool.definition;
    const words = toolName
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? ["tool"];
    // The prefix keeps a name apart from keywords and from the program's own names.
    const plain = code.identifier(["run", ...words]);
    const times = (timesUsed.get(plain) ?? 0) + 1;
    timesUsed.set(plain, times);
    const name = times === 1 ? plain : `${plain}__${times}`;
    const warn = (caveat: string): unknown => caveats.set(caveat, (caveats.get(caveat) ?? new Set()).add(toolName));
    return { tool, name, code: new FunctionWriter(code, tool, warn).write(name) };
  });
  for (const [caveat, names] of caveats) {
    const others = names.size > MOST_NAMED ? ` and ${names.size - MOST_NAMED} more` : "";
    code.note(`For ${[...names].slice(0, MOST_NAMED).map(asCode).join(", ")}${others}, ${caveat}.`);
  }
  return implementations;
}

class FunctionWriter {
  private readonly conditions: ConditionWriter;

  constructor(
    private readonly code: CodeWriter,
    private readonly planned: PlannedTool,
    private readonly warn: (caveat: string) => void,
  ) {
    this.conditions = new ConditionWriter(code);
  }

  write(name: string): string {
    const { code, planned } = this;
    const { tool, behaviour } = planned;
    // A real call to an MCP server asks first.
    const mode = tool?.mcp && !hasMock(tool.mock) ? "ask" : "allow";
    const permission = tool?.permission ?? { mode, reason: "", rules: [] };
    if (permission.mode === "deny") return code.implementation(name, code.step + this.denied(permission));

    const { origin, caveat, branches, otherwise, earlierCalls } = behaviour;
    if (caveat) this.warn(caveat);
    const countsCalls = "javaScript" in otherwise || branches.some(({ call }) => call !== undefined);
    const counter = countsCalls ? code.counter(code.identifier(["calls", "of", name]), earlierCalls) : undefined;
    const delayMs = hasMock(tool?.mock) && tool?.mock?.delayMs;
    const body = lines(
      ...this.gates(permission),
      origin && code.comment(origin, code.step),
      counter && code.step + counter.statement,
      delayMs ? code.step + code.sleep(delayMs) : undefined,
      ...this.answers(behaviour),
    );
    return lines(counter?.declaration, code.implementation(name, body));
  }

  /** As in the page, a deny rule that cannot be applied leaves the decision to a person. */
  private gates({ mode, rules }: Permission): string[] {
    const { code, conditions } = this;
    const read = rules.map((rule) => ({ ...rule, source: readCondition(rule.when).source }));
    const denials = read.flatMap(({ source, reason }) => {
      const always: Permission = { mode: "allow", reason: "", rules: [{ when: "{}", reason }] };
      return source ? code.guarded(conditions.test(source), () => this.denied(always)) : [];
    });
    const ask = (): string => {
      code.needs.add("approve");
      return code.statement(`approve(${code.string(this.planned.definition.name)}, args)`);
    };
    if (mode === "ask" || read.some(({ source }) => !source)) return [...denials, code.step + ask()];
    const clashes = read.flatMap(({ source }) => (source && conditions.clash(source)) ?? []);
    if (clashes.length === 0) return denials;
    return [
      ...denials,
      code.comment("A rule cannot judge an argument of another type, so a person has to.", code.step),
      code.guarded([...new Set(clashes)].join(` ${code.operators.or} `), ask),
    ];
  }

  /** In the page's own words for a permission that denies every call. */
  private denied(permission: Permission): string {
    const clearance = checkPermission({ permission, argumentsText: "{}" });
    return this.code.failure(denial(clearance.kind === "denied" ? clearance.reason : "").text);
  }

  private answers({ branches, otherwise }: Behaviour): string[] {
    const { code, conditions } = this;
    const guarded = branches.map(({ when, call, content }) => {
      const tests = [call !== undefined && `call ${code.operators.equals} ${call}`, when && conditions.test(when)];
      const test = conditions.all(tests.filter((test) => typeof test === "string"));
      return code.guarded(test, (indent) => this.answer(content, indent));
    });
    const last =
      "javaScript" in otherwise ? javaScriptStatement(code, otherwise.javaScript) : this.answer(otherwise, code.step);
    return [...guarded, code.step + last];
  }

  private answer({ text, isError, images }: ResultContent, indent: string): string {
    const { code } = this;
    if (images?.length) this.warn("the images of a result are left out");
    if (isError) return code.failure(text);
    const value = text.length <= LONGEST_LITERAL ? parseStrict(text).source : undefined;
    const isData = (value?.type === "object" || value?.type === "array") && this.survives(value);
    return code.statement(`return ${isData ? code.literal(value, indent) : code.string(text)}`);
  }

  /** Whether the value would be written back with every digit and every key. */
  private survives(value: JsonSource): boolean {
    if (value.type === "number") return this.code.holds(value.text) && Number.isFinite(Number(value.text));
    const { items, members } = value;
    const parts = [...items, ...members.map(([, member]) => member)];
    return new Map(members).size === members.length && parts.every((part) => this.survives(part));
  }
}
