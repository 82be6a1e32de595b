import clsx from "clsx";
import { CopyPlus, Pencil, Trash2 } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { useContextTax } from "@/lib/browser/context-store";
import { changeTool, deleteTool, duplicateTool, renameTool } from "@/lib/browser/tool-actions";
import { useToolFindings } from "@/lib/browser/tool-findings";
import { useView } from "@/lib/browser/view-store";
import { counted, formatCount } from "@/lib/schema/wording";
import type { Tool } from "@/lib/session/types";
import { readDefinition, searchedLabel, toolLabel } from "@/lib/wire/tool-definition";
import { Badge } from "../ui/badge";
import { IconButton } from "../ui/button";
import { FixedRows } from "../ui/fixed-rows";
import { GravestCount } from "../ui/gravest-count";
import { NameInput } from "../ui/name-input";

const ROW_HEIGHT = 32;
const MOST_WITHOUT_FILTER = 8;

export function ToolList({ tools, selected }: { tools: Tool[]; selected: Tool }): ReactNode {
  const [typedFilter, setFilter] = useState("");
  const hasFilter = tools.length > MOST_WITHOUT_FILTER;
  const filter = hasFilter ? typedFilter.trim().toLowerCase() : "";
  const shown = filter
    ? tools.filter(({ definition }) => searchedLabel(definition).toLowerCase().includes(filter))
    : tools;
  return (
    <div className="@container shrink-0 border-b">
      {hasFilter && (
        <input
          type="search"
          aria-label="Filter tools"
          placeholder={`Filter ${counted(tools.length, "tool")}`}
          value={typedFilter}
          onChange={({ target }) => setFilter(target.value)}
          className="h-8 w-full border-b px-3.5 text-sm"
        />
      )}
      {shown.length === 0 && <p className="px-3.5 py-2 text-muted text-sm">No tool's name has that in it.</p>}
      <FixedRows
        count={shown.length}
        rowHeight={ROW_HEIGHT}
        reveal={Math.max(0, shown.indexOf(selected))}
        className="max-h-64"
      >
        {(position) => {
          const tool = shown[position] as Tool;
          return <ToolRow key={tool.id} tool={tool} isSelected={tool === selected} />;
        }}
      </FixedRows>
    </div>
  );
}

function FindingCount({ tool }: { tool: Tool }): ReactNode {
  const findings = useToolFindings(({ checked }) => checked.get(tool.id)?.findings);
  if (readDefinition(tool.definition).problem) return <Badge tone="bad">unreadable</Badge>;
  if (!tool.enabled || !findings) return null;
  return <GravestCount findings={findings} />;
}

function Tokens({ tool }: { tool: Tool }): ReactNode {
  const tokens = useContextTax(({ toolTokens }) => toolTokens?.get(tool.id));
  if (!tokens) return null;
  return (
    <span
      title={
        tool.enabled ? "An estimate of what it adds to every request" : "An estimate. Switched off, it is not sent."
      }
      className={clsx("shrink-0 pr-1.5 text-muted text-xs tabular-nums", !tool.enabled && "line-through")}
    >
      ~{formatCount(tokens)}
      <span className="@max-[21rem]:sr-only"> tokens</span>
    </span>
  );
}

interface ToolRowProps {
  tool: Tool;
  isSelected: boolean;
}

const ToolRow = memo(function ToolRow({ tool, isSelected }: ToolRowProps): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  const name = toolLabel(tool.definition);
  const finishRenaming = (newName: string | undefined): void => {
    setRenaming(false);
    if (newName) renameTool(tool, newName);
  };
  return (
    <div className={clsx("flex h-8 items-center gap-2 pr-2 pl-3.5", isSelected ? "bg-raised" : "hover:bg-sunken")}>
      <input
        type="checkbox"
        aria-label={`Offer ${name} to the model`}
        title={tool.enabled ? "Offered to the model" : "Switched off"}
        checked={tool.enabled}
        onChange={({ target }) => changeTool(tool.id, { enabled: target.checked })}
      />
      {isRenaming ? (
        <NameInput label="Tool name" name={name} onDone={finishRenaming} />
      ) : (
        <button
          type="button"
          aria-current={isSelected}
          data-focus-home={isSelected || undefined}
          onClick={() => useView.setState({ toolId: tool.id })}
          onDoubleClick={() => setRenaming(true)}
          className={clsx("code h-full min-w-0 flex-1 truncate text-left", !tool.enabled && "text-muted line-through")}
        >
          {name}
        </button>
      )}
      {/* In a narrow pane the name comes first, and the open tool's tabs tell the rest. */}
      <span className={clsx("flex gap-1 empty:hidden", isSelected && "@max-[21rem]:sr-only")}>
        <FindingCount tool={tool} />
        {tool.permission?.mode === "ask" && <Badge>asks first</Badge>}
        {tool.permission?.mode === "deny" && <Badge tone="warn">denied</Badge>}
      </span>
      {isSelected && !isRenaming && (
        <div className="flex">
          <IconButton icon={Pencil} label="Rename tool" onClick={() => setRenaming(true)} />
          <IconButton icon={CopyPlus} label="Duplicate tool" onClick={() => duplicateTool(tool)} />
          <IconButton icon={Trash2} label="Delete tool" onClick={() => deleteTool(tool)} />
        </div>
      )}
      <Tokens tool={tool} />
    </div>
  );
});
