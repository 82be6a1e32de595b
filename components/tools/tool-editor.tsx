import { type ReactNode, useState } from "react";
import { adoptPaste, changeTool } from "@/lib/browser/tool-actions";
import { useView } from "@/lib/browser/view-store";
import type { ResultContent, Tool } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { CodeEditor } from "../editor/code-editor";
import { Checkbox } from "../ui/field";
import { Tabs } from "../ui/tabs";

const TABS = { definition: "Definition", mock: "Mock" };

export function ToolEditor({ tool }: { tool: Tool }): ReactNode {
  const tab = useView((view) => view.toolTab);
  return (
    <Tabs label="Tool" tabs={TABS} value={tab as "mock"} onChange={(toolTab) => useView.setState({ toolTab })}>
      {tab === "definition" ? <DefinitionEditor tool={tool} /> : <MockEditor tool={tool} />}
    </Tabs>
  );
}

function DefinitionEditor({ tool }: { tool: Tool }): ReactNode {
  const [schemaErrors, setSchemaErrors] = useState<string[]>([]);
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
        onChange={(definition) => changeTool(tool.id, { definition })}
        onPasteOver={(text) => adoptPaste(tool.id, text)}
        onErrors={setSchemaErrors}
      />
      <p role="status" className="wrap-anywhere shrink-0 bg-bad-soft px-3.5 py-2 text-bad text-xs empty:hidden">
        {message}
      </p>
    </>
  );
}

function MockEditor({ tool }: { tool: Tool }): ReactNode {
  const { text = "", isError = false } = tool.mock ?? {};
  const change = (content: Partial<ResultContent>): void =>
    changeTool(tool.id, { mock: { kind: "fixed", text, isError, ...content } });
  return (
    <>
      <div className="shrink-0 space-y-2 border-b px-3.5 py-2.5">
        <p className="text-muted text-xs leading-relaxed">
          Step and Run answer this tool's calls with the JSON or text below, exactly as typed. While it is empty, the
          loop waits for you.
        </p>
        <Checkbox checked={isError} onChange={(checked) => change({ isError: checked })}>
          The mock is an error
        </Checkbox>
      </div>
      <CodeEditor
        label="Mock result"
        path={`${tool.id}.mock`}
        language={/^\s*[[{]/.test(text) ? "json" : "plaintext"}
        value={text}
        onChange={(typed) => change({ text: typed })}
      />
    </>
  );
}
