import { type ReactNode, useState } from "react";
import { changeTool } from "@/lib/browser/tool-actions";
import type { CheckedTools } from "@/lib/browser/tools-check";
import type { Provider } from "@/lib/models/providers";
import { counted } from "@/lib/schema/wording";
import type { Tool } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { FixButton } from "../tools/fix-button";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";
import { cellOf } from "./columns";
import { rowLabel } from "./grid";

const MOST_SHOWN = 30;

interface ReasonsProps {
  tool: Tool | undefined;
  provider: Provider;
  column: CheckedTools | undefined;
}

export function Reasons({ tool, provider, column }: ReasonsProps): ReactNode {
  const [earlierTexts, setEarlierTexts] = useState<string[]>([]);
  const cell = cellOf(column, tool);
  if (!cell) return <p className="text-muted text-sm">Checking…</p>;
  const checked = tool && column?.checked.get(tool.id);
  const hiddenCount = cell.findings.length - MOST_SHOWN;
  const undo = (): void => {
    if (tool) changeTool(tool.id, { definition: earlierTexts.at(-1) });
    setEarlierTexts(earlierTexts.slice(0, -1));
  };
  return (
    <>
      <div className="flex min-h-6 items-center gap-2">
        <h3 className="wrap-anywhere mr-auto font-semibold text-sm">
          {rowLabel(tool)} at {provider.name}: {cell.outcome}{" "}
          <span className="font-normal text-muted">in the {WIRE_NAMES[provider.wires[0]]} format</span>
        </h3>
        {earlierTexts.length > 0 && (
          <Button tone="small" onClick={undo}>
            Undo the fix
          </Button>
        )}
      </div>
      {cell.outcome === "accepted" && (
        <p className="text-muted text-sm">It breaks none of the limits that are known.</p>
      )}
      {cell.findings.slice(0, MOST_SHOWN).map(({ rule, path, message, effect, isSecondHand, fix }) => (
        <Notice key={`${path} ${message}`} tone={effect === "rejected" ? "bad" : "warn"} className="space-y-1.5">
          <p>
            <Sentence>{message}</Sentence>
          </p>
          <div className="flex flex-wrap items-center gap-2">
            {tool && checked && fix && (
              <FixButton
                tool={tool}
                checked={checked}
                fix={fix}
                onFixed={() => setEarlierTexts([...earlierTexts, tool.definition])}
              />
            )}
            {isSecondHand && (
              <Badge title="Several projects report it, but no official text says so.">second-hand</Badge>
            )}
            <span className="ml-auto font-mono text-muted text-xs">{rule}</span>
          </div>
        </Notice>
      ))}
      {hiddenCount > 0 && <p className="text-muted text-sm">And {counted(hiddenCount, "more reason")}.</p>}
      {cell.changes.map((change) => (
        <Notice key={change}>
          <Badge tone="accent">by Toolfiddle</Badge> <Sentence>{change}</Sentence>
        </Notice>
      ))}
    </>
  );
}
