import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { showToast } from "@/lib/browser/view-store";
import { FAILURES, type FailingTool } from "@/lib/loop/failures";
import { outputSchemaOf, toolNamed } from "@/lib/loop/results";
import { contentOf, hasContent } from "@/lib/session/result-content";
import type { ResultContent } from "@/lib/session/types";
import { Button } from "../ui/button";
import { Menu } from "../ui/menu";

interface FailMenuProps {
  toolName: string;
  /** What is there now, which Undo brings back. */
  content: ResultContent;
  onChange(content: ResultContent): void;
}

export function FailMenu({ toolName, content, onChange }: FailMenuProps): ReactNode {
  const fillIn = (failure: ResultContent): void => {
    onChange({ images: undefined, ...failure });
    if (hasContent(content))
      showToast("Fail replaced what was there.", () => onChange({ images: undefined, ...contentOf(content) }));
  };
  const items = FAILURES.map(({ label, detail, resultFor }) => ({
    label,
    detail,
    onChoose: () => fillIn(resultFor(failingTool(toolName))),
  }));
  return (
    <Menu items={items}>
      <Button title="Fill in a result that goes wrong">
        Fail <ChevronDown aria-hidden size={14} className="-mr-1 text-muted" />
      </Button>
    </Menu>
  );
}

function failingTool(name: string): FailingTool {
  const tool = toolNamed(currentSession().tools, name);
  return { name, outputSchema: outputSchemaOf(tool), usualResult: tool?.mock?.isError ? undefined : tool?.mock?.text };
}
