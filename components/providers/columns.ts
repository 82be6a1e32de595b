import { useEffect, useState } from "react";
import { type CheckedTools, type SessionToolFinding, ToolsCheck } from "@/lib/browser/tools-check";
import { PROVIDERS, type Provider } from "@/lib/models/providers";
import { KNOWN_PROVIDERS } from "@/lib/rules/schema/audience";
import type { Tool } from "@/lib/session/types";

export const COLUMNS = PROVIDERS.filter(({ id }) => id in KNOWN_PROVIDERS);
export const UNKNOWN_PROVIDERS = PROVIDERS.filter(({ id }) => !(id in KNOWN_PROVIDERS));

export type Outcome = "accepted" | "changed" | "rejected";

export interface Cell {
  outcome: Outcome;
  /** Every reason for a rejection is. */
  isSecondHand: boolean;
  findings: SessionToolFinding[];
  /** What Toolfiddle does to the tool for this format. */
  changes: string[];
}

/** Without a tool, it is about the whole list. */
export function cellOf(column: CheckedTools | undefined, tool: Tool | undefined): Cell | undefined {
  const checked = tool ? column?.checked.get(tool.id) : column && { findings: column.ofList, changes: [] };
  if (!checked) return undefined;
  const { changes } = checked;
  const findings = checked.findings.filter(({ effect }) => effect);
  const rejections = findings.filter(({ effect }) => effect === "rejected");
  if (rejections.length > 0)
    return { outcome: "rejected", isSecondHand: rejections.every((one) => one.isSecondHand), findings, changes };
  return {
    outcome: findings.length + changes.length > 0 ? "changed" : "accepted",
    isSecondHand: false,
    findings,
    changes,
  };
}

const checkFor = ({ id, wires }: Provider): ToolsCheck => new ToolsCheck({ provider: id, wire: wires[0] });

/** What each of `COLUMNS` makes of the tools. They fill in from the left. */
export function useColumns(tools: Tool[]): { columns: (CheckedTools | undefined)[]; failure?: string } {
  const [checks] = useState(() => COLUMNS.map(checkFor));
  const [columns, setColumns] = useState<(CheckedTools | undefined)[]>(() => COLUMNS.map(() => undefined));
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    let isCurrent = true;
    const fill = async (): Promise<void> => {
      for (const [position, check] of checks.entries()) {
        const column = await check.run(tools);
        if (!isCurrent) return;
        setColumns((before) => before.with(position, column));
      }
    };
    fill().catch(({ message }: Error) => setFailure(message));
    return () => {
      isCurrent = false;
    };
  }, [checks, tools]);
  return { columns, failure };
}
