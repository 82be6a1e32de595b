import { type ReactNode, useMemo } from "react";
import { changeMock } from "@/lib/browser/mock-actions";
import { changeTool } from "@/lib/browser/tool-actions";
import { showToast, useView } from "@/lib/browser/view-store";
import { indentJson } from "@/lib/json/indent";
import { DEFAULT_SEED } from "@/lib/loop/mocks/mock";
import { withOutputSchema } from "@/lib/loop/mocks/schema/add-output-schema";
import { outputSchemaOf } from "@/lib/loop/results";
import { readDefinition } from "@/lib/wire/tool-definition";
import { Button } from "../../ui/button";
import { CodeView } from "../../ui/code-view";
import { Notice, Sentence } from "../../ui/notice";
import type { MockProps } from "./editor-props";
import { NumberField } from "./number-field";

const showDefinition = (): void => useView.setState({ toolTab: "definition" });

export function SchemaEditor({ tool, mock }: MockProps): ReactNode {
  const outputSchema = outputSchemaOf(tool);
  const shown = useMemo(() => outputSchema && indentJson(outputSchema), [outputSchema]);
  if (!shown) return <NoSchema tool={tool} mock={mock} />;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center justify-between gap-2 pt-2.5 pr-2 pl-3.5">
        <NumberField
          label="Seed"
          value={mock.seed ?? DEFAULT_SEED}
          onChange={(seed) => changeMock(tool.id, () => ({ seed }))}
        />
        <Button tone="small" onClick={showDefinition}>
          Edit the schema
        </Button>
      </div>
      <CodeView label="Output schema" text={shown} className="flex-1" />
    </div>
  );
}

function NoSchema({ tool, mock }: MockProps): ReactNode {
  const { id, definition } = tool;
  const { problem } = readDefinition(definition);
  const add = (): void => {
    changeTool(id, { definition: withOutputSchema(definition, mock.isError ? "" : mock.text) });
    showToast("Added an outputSchema to the definition.", () => changeTool(id, { definition }));
  };
  return (
    <div className="min-h-0 flex-1 space-y-2.5 overflow-y-auto p-3.5">
      <Notice>
        <Sentence>{problem ? "The definition cannot be read." : "This tool has no `outputSchema` yet."}</Sentence>
      </Notice>
      {problem ? (
        <Button onClick={showDefinition}>Show the definition</Button>
      ) : (
        <Button onClick={add}>Add an output schema</Button>
      )}
    </div>
  );
}
