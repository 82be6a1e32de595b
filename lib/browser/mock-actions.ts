import { canonicalText } from "@/lib/json/canonical";
import { EMPTY_MOCK, withCase } from "@/lib/loop/mocks/mock";
import type { ContractRow, Mock, ResultContent } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { changeTool, toolWithId } from "./tool-actions";
import { showToast } from "./view-store";

export function changeMock(toolId: number, change: (mock: Mock) => Partial<Mock>): void {
  const mock = toolWithId(toolId)?.mock ?? EMPTY_MOCK;
  changeTool(toolId, { mock: { ...mock, ...change(mock) } });
}

export function changeContract(toolId: number, change: (rows: ContractRow[]) => ContractRow[]): void {
  changeTool(toolId, { contract: change(toolWithId(toolId)?.contract ?? []) });
}

/** A row with the same payload is replaced. */
export function addContractRow(toolId: number, row: ContractRow): void {
  const tool = toolWithId(toolId);
  if (!tool) return;
  const { contract } = tool;
  const payload = canonicalText(row.payload);
  const others = (contract ?? []).filter((other) => canonicalText(other.payload) !== payload);
  changeTool(toolId, { contract: [...others, row] });
  showToast(`Added to the contract of ${toolLabel(tool.definition)}.`, () => changeTool(toolId, { contract }));
}

export function saveAsCase(toolId: number, argumentsText: string, content: ResultContent): void {
  const tool = toolWithId(toolId);
  if (!tool) return;
  const { mock } = tool;
  try {
    changeTool(toolId, { mock: withCase(mock, argumentsText, content) });
    showToast(`Saved as a case of ${toolLabel(tool.definition)}.`, () => changeTool(toolId, { mock }));
  } catch (error) {
    showToast((error as Error).message);
  }
}
