import { type JsonSource, parseTyped } from "@/lib/json/source";
import { definitionFrom, type ReadDefinition } from "@/lib/wire/tool-definition";
import { WRITERS } from "@/lib/wire/writers";
import { applyRules } from "../rule";
import type { Target } from "../target";
import { type Audience, audienceOf } from "./audience";
import type { ToolsExample } from "./examples";
import { LIST_RULES, TOOL_RULES, VALIDITY_RULES } from "./rules";
import { type ListSubject, outputSchemaOf, subjectOf, summaryOf, type ToolFinding, type ToolSummary } from "./subject";
import { unreadable } from "./unreadable";

export type { ToolFinding };

interface ToolsToCheck {
  /** Definitions in any shape. */
  tools: JsonSource[];
  target: Target;
  /** They went to `target.wire` exactly so. Otherwise they are judged as they would be sent. */
  isSent: boolean;
}

/** A finding's path and fix are into the definition of its tool. */
export function checkTools({ tools, target, isSent }: ToolsToCheck): ToolFinding[] {
  const audience = audienceOf(target, isSent);
  const checked = tools.map((source) => checkDefinition(source, definitionFrom(source), audience));
  return [
    ...checked.flatMap(({ findings }, tool) => findings.map((finding) => ({ ...finding, tool }))),
    ...applyRules(LIST_RULES, { audience, tools: checked.map(({ summary }) => summary) }),
  ];
}

interface CheckedDefinition {
  findings: ToolFinding[];
  summary?: ToolSummary;
}

export interface TypedDefinition extends CheckedDefinition {
  /** What is respelled or left out when it is written for the target's format. */
  changes: string[];
}

/** The first half of `checkTools`, for definitions as typed. An editor need repeat it only for those that change. */
export function checkDefinitions({ texts, target }: { texts: string[]; target: Target }): TypedDefinition[] {
  const audience = audienceOf(target, false);
  return texts.map((text) => {
    const { source, problem } = parseTyped(text);
    if (!source) return { findings: applyRules([unreadable], { audience, problem }), changes: [] };
    const read = definitionFrom(source);
    const changes: string[] = [];
    if (read.definition && target.wire)
      WRITERS[target.wire].writeTools([read.definition], (note) => changes.push(note));
    return { ...checkDefinition(source, read, audience), changes };
  });
}

/** The second half: what is wrong with the tools together. */
export function checkToolList({ tools, target }: { tools: ListSubject["tools"]; target: Target }): ToolFinding[] {
  return applyRules(LIST_RULES, { audience: audienceOf(target, false), tools });
}

function checkDefinition(source: JsonSource, read: ReadDefinition, audience: Audience): CheckedDefinition {
  const { definition, problem } = read;
  if (!definition) return { findings: applyRules([unreadable], { audience, source, problem }) };
  const subject = subjectOf(source, definition, audience);
  // Most formats do not send the schema of the result.
  const inResult = applyRules(VALIDITY_RULES, outputSchemaOf(subject)).map(
    (finding): ToolFinding => ({ ...finding, severity: "warning", effect: undefined }),
  );
  const findings = [...applyRules(VALIDITY_RULES, subject), ...applyRules(TOOL_RULES, subject), ...inResult];
  return { findings, summary: summaryOf(subject) };
}

export function findingsOfExample(_rule: unknown, { tools, target = {}, isSent = false }: ToolsExample): ToolFinding[] {
  return checkTools({ tools: parseTyped(JSON.stringify(tools)).source?.items ?? [], target, isSent });
}
