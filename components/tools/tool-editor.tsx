import { type ReactNode, useState } from "react";
import { useSelection } from "@/lib/browser/selection-store";
import { adoptPaste, changeTool } from "@/lib/browser/tool-actions";
import { useView } from "@/lib/browser/view-store";
import type { Tool } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { CodeEditor } from "../editor/code-editor";
import { onDemand } from "../ui/on-demand";
import { Tabs } from "../ui/tabs";

const TABS = { definition: "Definition", mock: "Mock", permission: "Permission", contract: "Contract" };
const PANELS = {
  definition: DefinitionTab,
  mock: onDemand(() => import("./mock/mock-tab").then((module) => module.MockTab)),
  permission: onDemand(() => import("./permission-tab").then((module) => module.PermissionTab)),
  contract: onDemand(() => import("./contract/contract-tab").then((module) => module.ContractTab)),
};
const ContractLine = onDemand(() => import("./contract/contract-summary").then((module) => module.ContractLine));

export function ToolEditor({ tool }: { tool: Tool }): ReactNode {
  const tab = useView((view) => view.toolTab);
  const Panel = PANELS[tab];
  return (
    <Tabs label="Tool" tabs={TABS} value={tab} onChange={(toolTab) => useView.setState({ toolTab })}>
      <Panel tool={tool} />
    </Tabs>
  );
}

function DefinitionTab({ tool }: { tool: Tool }): ReactNode {
  const [schemaErrors, setSchemaErrors] = useState<string[]>([]);
  const name = toolLabel(tool.definition);
  const tracedPath = useSelection(({ selection }) =>
    selection?.kind === "argument" && selection.toolName === name ? selection.path : undefined,
  );
  const { problem } = readDefinition(tool.definition);
  const message = problem ? `Cannot be read: ${problem.message}.` : schemaErrors[0];
  return (
    <>
      <CodeEditor
        label="Tool definition"
        path={`${tool.id}.definition.json`}
        language="json"
        value={tool.definition}
        problem={problem}
        tracedPath={tracedPath}
        onChange={(definition) => changeTool(tool.id, { definition })}
        onPasteOver={(text) => adoptPaste(tool.id, text)}
        onErrors={setSchemaErrors}
      />
      <p role="status" className="wrap-anywhere shrink-0 bg-bad-soft px-3.5 py-2 text-bad text-xs empty:hidden">
        {message}
      </p>
      {Boolean(tool.contract?.length) && <ContractLine tool={tool} />}
    </>
  );
}
