import { ClipboardPaste, Grid3x3, Plug, Plus } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useSession } from "@/lib/browser/session-store";
import { addBlankTool } from "@/lib/browser/tool-actions";
import { watchToolFindings } from "@/lib/browser/tool-findings";
import { openDialog, useView } from "@/lib/browser/view-store";
import { BarSlot } from "../context/bar-slot";
import { Button } from "../ui/button";
import { ToolEditor } from "./tool-editor";
import { ToolList } from "./tool-list";

export default function ToolsPane(): ReactNode {
  useEffect(watchToolFindings, []);
  const tools = useSession(({ session }) => session.tools);
  const opened = useSession((state) => state.opened);
  const toolId = useView((view) => view.toolId);
  const selected = tools.find(({ id }) => id === toolId) ?? tools[0];
  return (
    <>
      <div className="@container flex h-11 shrink-0 items-center border-b pr-2 pl-3.5">
        <h2 className="mr-auto font-semibold text-sm">Tools</h2>
        <Button tone="quiet" title="Which providers take these tools" onClick={() => openDialog("providers")}>
          <Grid3x3 aria-hidden size={14} /> <span className="@max-[22rem]:sr-only">Providers</span>
        </Button>
        <Button tone="quiet" title="Use the tools of an MCP server" onClick={() => openDialog("mcp")}>
          <Plug aria-hidden size={14} /> MCP
        </Button>
        <Button tone="quiet" onClick={() => openDialog("import")}>
          <ClipboardPaste aria-hidden size={14} /> <span className="@max-[17rem]:sr-only">Paste</span>
        </Button>
        <Button tone="quiet" aria-label="Add tool" onClick={addBlankTool}>
          <Plus aria-hidden size={14} /> Add
        </Button>
      </div>
      {selected && <ToolList tools={tools} selected={selected} />}
      {selected && <ToolEditor key={`${opened}-${selected.id}`} tool={selected} />}
      {!selected && (
        <p className="p-3.5 text-muted text-sm leading-relaxed">
          No tools yet. Add one, connect an MCP server, or paste an OpenAPI description, definitions in any provider's
          shape, or a bare JSON Schema.
        </p>
      )}
      <BarSlot />
    </>
  );
}
