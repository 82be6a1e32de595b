import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { FAILURES, type FailingTool } from "@/lib/loop/failures";
import { toolNamed } from "@/lib/loop/results";
import type { ResultContent } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { Button } from "../ui/button";
import { Menu } from "../ui/menu";

interface FailMenuProps {
  toolName: string;
  onPick(content: ResultContent): void;
}

export function FailMenu({ toolName, onPick }: FailMenuProps): ReactNode {
  const items = FAILURES.map(({ label, detail, resultFor }) => ({
    label,
    detail,
    onChoose: () => onPick(resultFor(failingTool(toolName))),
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
  const outputSchema = tool && readDefinition(tool.definition).definition?.outputSchema;
  return { name, outputSchema, usualResult: tool?.mock?.isError ? undefined : tool?.mock?.text };
}
