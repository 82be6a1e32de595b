import * as monaco from "monaco-editor/editor";
import { useEffect, useRef } from "react";
import type { JsonPath } from "@/lib/json/source";
import { schemaSpanAt } from "@/lib/schema/locate";
import { schemaSourceOf } from "@/lib/wire/tool-definition";

/** Lights up an argument's place in a definition. It scrolls there once, so that editing elsewhere stays possible. */
export function useTracedSchema(
  editor: monaco.editor.IStandaloneCodeEditor | undefined,
  definition: string,
  path: JsonPath | undefined,
): void {
  const revealed = useRef<JsonPath>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the editor's own text is read, since it may have other line ends
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || !path) return;
    const schema = schemaSourceOf(model.getValue());
    const span = schema && schemaSpanAt(schema, path);
    if (!span) return;
    const end = span.offset + span.length;
    const range = monaco.Range.fromPositions(model.getPositionAt(span.offset), model.getPositionAt(end));
    const light = editor.createDecorationsCollection([
      { range, options: { className: "traced-schema bg-accent-soft" } },
    ]);
    if (revealed.current !== path) editor.revealRangeNearTopIfOutsideViewport(range);
    revealed.current = path;
    return () => light.clear();
  }, [editor, definition, path]);
}
