import type { ReactNode } from "react";
import { changeMock } from "@/lib/browser/mock-actions";
import { EMPTY_MOCK } from "@/lib/loop/mocks/mock";
import type { Mock, Tool } from "@/lib/session/types";
import { Segments } from "../../ui/segments";
import { Hint } from "../hint";
import { STARTER_FUNCTION } from "../starters";
import { FixedEditor, FunctionEditor } from "./code-editors";
import { CasesEditor, SequenceEditor } from "./list-editors";
import { SchemaEditor } from "./schema-editor";
import { TryPanel } from "./try-panel";

const NAMES = { fixed: "Fixed", cases: "Cases", sequence: "Sequence", schema: "Schema", function: "Function" };
const EDITORS = {
  fixed: FixedEditor,
  cases: CasesEditor,
  sequence: SequenceEditor,
  schema: SchemaEditor,
  function: FunctionEditor,
};
const HINTS = {
  fixed: "Every call gets this JSON or text, exactly as typed. While it is empty, the loop waits for you.",
  cases: "The first case that matches the arguments answers.",
  sequence: "Each call gets the next step, and the last step repeats.",
  schema: "Data is made from the tool's `outputSchema`. The same seed and arguments give the same data.",
  function: "JavaScript in a sandbox: no network, no storage, 2\u00a0s and 64\u00a0MB. Return text or a JSON value.",
};

export function MockTab({ tool }: { tool: Tool }): ReactNode {
  const mock = tool.mock ?? EMPTY_MOCK;
  const Editor = EDITORS[mock.kind];
  const choose = (kind: Mock["kind"]): void =>
    changeMock(tool.id, ({ code }) => (kind === "function" ? { kind, code: code ?? STARTER_FUNCTION } : { kind }));
  return (
    <>
      <div className="@container shrink-0 space-y-1.5 border-b px-3.5 py-2.5 [&>fieldset]:-mx-1.5 [&>fieldset]:flex-wrap">
        <Segments label="Kind of mock" options={NAMES} value={mock.kind} onChange={choose} />
        <Hint>{HINTS[mock.kind]}</Hint>
      </div>
      <Editor tool={tool} mock={mock} />
      <TryPanel tool={tool} mock={mock} />
    </>
  );
}
