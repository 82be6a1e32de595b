import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { changeTool } from "@/lib/browser/tool-actions";
import type { CheckedTool } from "@/lib/browser/tools-check";
import { showToast } from "@/lib/browser/view-store";
import { applyEdits } from "@/lib/json/edit";
import type { Fix } from "@/lib/rules/finding";
import type { Tool } from "@/lib/session/types";
import { Sentence } from "../ui/notice";

interface FixButtonProps {
  tool: Tool;
  /** The check that offered the fix. After an edit, the fix waits for the next. */
  checked: CheckedTool;
  fix: Fix;
  onFixed?(): void;
}

export function FixButton({ tool, checked, fix, onFixed }: FixButtonProps): ReactNode {
  const isStale = checked.definition !== tool.definition;
  const apply = (): void => {
    const definition = applyEdits(tool.definition, fix.edits);
    if (definition === undefined) {
      showToast("The fix does not fit this definition. Make the change by hand.");
      return;
    }
    changeTool(tool.id, { definition });
    onFixed?.();
  };
  return (
    <button
      type="button"
      aria-disabled={isStale || undefined}
      onClick={isStale ? undefined : apply}
      className="flex min-h-6 items-center gap-1.5 rounded-md border border-edge bg-surface px-2 text-left font-medium text-ink text-xs hover:bg-raised"
    >
      <Wrench aria-hidden size={12} className="shrink-0" />
      <span>
        <Sentence>{fix.title}</Sentence>
      </span>
    </button>
  );
}
