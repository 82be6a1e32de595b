import type { ReactNode } from "react";
import { useSelection } from "@/lib/browser/selection-store";
import { adoptPaste, changeTool } from "@/lib/browser/tool-actions";
import { useToolFindings } from "@/lib/browser/tool-findings";
import { useView } from "@/lib/browser/view-store";
import type { Tool } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { CodeEditor } from "../editor/code-editor";
import { onDemand } from "../ui/on-demand";
import { Tabs } from "../ui/tabs";
import { DefinitionStatus } from "./definition-status";

const TABS = { definition: "Definition", mock: "Mock", permission: "Permission", contract: "Contract" };
const PANELS = {
  definition: DefinitionTab,
  mock: onDemand(() => import("./mock/mock-tab").then((module) => module.MockTab)),
  permission: onDemand(() => import("./permission-tab").then((module) => module.PermissionTab)),
  contract: onDemand(() => import("./contract/contract-tab").then((module) => module.ContractTab)),
};
const OriginBar = onDemand(() => import("../mcp/origin-bar").then((module) => module.OriginBar));
const ContractLine = onDemand(() => import("./contract/contract-summary").then((module) => module.ContractLine));

export function ToolEditor({ tool }: { tool: Tool }): ReactNode {
  const tab = useView((view) => view.toolTab);
  const Panel = PANELS[tab];
  return (
    <>
      {tool.mcp && <OriginBar origin={tool.mcp} name={toolLabel(tool.definition)} />}
      <Tabs label="Tool" tabs={TABS} value={tab} onChange={(toolTab) => useView.setState({ toolTab })}>
        <Panel tool={tool} />
      </Tabs>
    </>
  );
}

const forgetRevealed = (): void => useToolFindings.setState({ revealed: undefined });

function DefinitionTab({ tool }: { tool: Tool }): ReactNode {
  const name = toolLabel(tool.definition);
  const traced = useSelection(({ selection }) =>
    selection?.kind === "argument" && selection.toolName === name ? selection : undefined,
  );
  const checked = useToolFindings((state) => state.checked.get(tool.id));
  const revealedPath = useToolFindings(({ revealed }) => (revealed?.toolId === tool.id ? revealed.path : undefined));
  return (
    <>
      <CodeEditor
        label="Tool definition"
        path={`${tool.id}.definition.json`}
        language="json"
        value={tool.definition}
        traced={traced}
        findings={checked?.definition === tool.definition ? checked.findings : undefined}
        revealed={revealedPath}
        onRevealed={forgetRevealed}
        onChange={(definition) => changeTool(tool.id, { definition })}
        onPasteOver={(text) => adoptPaste(tool.id, text)}
      />
      <DefinitionStatus tool={tool} checked={checked} />
      {Boolean(tool.contract?.length) && <ContractLine tool={tool} />}
    </>
  );
}
