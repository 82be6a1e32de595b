import type { ToolFinding, TypedDefinition } from "@/lib/rules/schema/check-tools";
import type { Target } from "@/lib/rules/target";
import type { Tool } from "@/lib/session/types";
import { toolChecker } from "./workers/tool-checker";

export type SessionToolFinding = Omit<ToolFinding, "tool"> & { toolId?: number };

export interface CheckedTool extends TypedDefinition {
  /** The text that was checked, which may have been edited since. */
  definition: string;
  findings: SessionToolFinding[];
}

export interface CheckedTools {
  /** By id, for every tool. */
  checked: Map<number, CheckedTool>;
  /** About the enabled tools together. */
  ofList: SessionToolFinding[];
}

/** Small enough that taking in one answer does not hold up typing. */
const BATCH_SIZE = 250;

/** Checks a session's tools for one target, in a worker. */
export class ToolsCheck {
  /** An edit replaces one tool's object, so only that one is checked again. */
  private readonly known = new WeakMap<Tool, CheckedTool>();

  constructor(readonly target: Target) {}

  async run(tools: Tool[]): Promise<CheckedTools> {
    await this.checkEach(tools);
    const checked = new Map(tools.map((tool) => [tool.id, this.known.get(tool) as CheckedTool]));
    const enabledIds = tools.filter(({ enabled }) => enabled).map(({ id }) => id);
    const summaries = enabledIds.map((id) => checked.get(id)?.summary);
    const together = await toolChecker.check("toolList", { tools: summaries, target: this.target });
    for (const finding of together) {
      if (finding.tool === undefined) continue;
      const toolId = enabledIds[finding.tool] as number;
      const own = checked.get(toolId) as CheckedTool;
      checked.set(toolId, { ...own, findings: [...own.findings, { ...finding, toolId }] });
    }
    return { checked, ofList: together.filter(({ tool }) => tool === undefined) };
  }

  private async checkEach(tools: Tool[]): Promise<void> {
    for (let start = 0; start < tools.length; start += BATCH_SIZE) {
      const batch = tools.slice(start, start + BATCH_SIZE).filter((tool) => !this.known.has(tool));
      if (batch.length === 0) continue;
      const texts = batch.map(({ definition }) => definition);
      const answers = await toolChecker.check("definitions", { texts, target: this.target });
      for (const [position, answer] of answers.entries()) {
        const tool = batch[position] as Tool;
        const findings = answer.findings.map((finding) => ({ ...finding, toolId: tool.id }));
        this.known.set(tool, { ...answer, definition: tool.definition, findings });
      }
    }
  }
}
