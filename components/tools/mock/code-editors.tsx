import type { ReactNode } from "react";
import { changeMock } from "@/lib/browser/mock-actions";
import type { ResultContent } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { CodeEditor } from "../../editor/code-editor";
import { FailMenu } from "../../result/fail-menu";
import { ResultImages } from "../../result/result-images";
import { Checkbox } from "../../ui/field";
import type { MockProps } from "./editor-props";

/** Past this, checking and colouring the JSON would hold up typing. */
const LONGEST_COLOURED = 500_000;

export function FixedEditor({ tool, mock }: MockProps): ReactNode {
  const { text, isError, images } = mock;
  const change = (part: Partial<ResultContent>): void => changeMock(tool.id, () => part);
  return (
    <>
      <CodeEditor
        label="Mock result"
        path={`${tool.id}.mock`}
        language={text.length <= LONGEST_COLOURED && /^\s*[[{]/.test(text) ? "json" : "plaintext"}
        value={text}
        onChange={(typed) => change({ text: typed })}
      />
      <div className="shrink-0 space-y-2 px-3.5 py-2.5">
        <ResultImages images={images} onRemove={(position) => change({ images: images?.toSpliced(position, 1) })} />
        <div className="flex flex-wrap items-center justify-between gap-2">
          <FailMenu toolName={toolLabel(tool.definition)} content={mock} onChange={change} />
          <Checkbox checked={isError} onChange={(checked) => change({ isError: checked })}>
            Mark as error
          </Checkbox>
        </div>
      </div>
    </>
  );
}

export function FunctionEditor({ tool, mock }: MockProps): ReactNode {
  return (
    <CodeEditor
      label="Mock function"
      path={`${tool.id}.mock.js`}
      language="javascript"
      value={mock.code ?? ""}
      onChange={(code) => changeMock(tool.id, () => ({ code }))}
    />
  );
}
