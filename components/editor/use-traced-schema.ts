import type * as monaco from "monaco-editor/editor";
import { useEffect, useMemo, useRef } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { schemaSpanAt } from "@/lib/schema/locate";
import { keyedParts, textOfPart } from "@/lib/wire/replay";
import { schemaSourceOf } from "@/lib/wire/tool-definition";
import { readingOf } from "@/lib/wire/turn-reading";
import type { CodeEditorProps } from "./editor-props";
import { rangeOf } from "./places";

type Traced = NonNullable<CodeEditorProps["traced"]>;

/** Lights up an argument's place in a definition. It scrolls there once, so that editing elsewhere stays possible. */
export function useTracedSchema(
  editor: monaco.editor.IStandaloneCodeEditor | undefined,
  definition: string,
  traced: Traced | undefined,
): void {
  const revealed = useRef<Traced>(undefined);
  const wholeValue = useMemo(() => traced && argumentsOf(traced), [traced]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the editor's own text is read, since it may have other line ends
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || !traced) return;
    const schema = schemaSourceOf(model.getValue());
    const span = schema && schemaSpanAt(schema, traced.path, wholeValue);
    if (!span) return;
    const range = rangeOf(model, span);
    const light = editor.createDecorationsCollection([
      { range, options: { className: "traced-schema bg-accent-soft" } },
    ]);
    if (revealed.current !== traced) editor.revealRangeNearTopIfOutsideViewport(range);
    revealed.current = traced;
    return () => light.clear();
  }, [editor, definition, traced, wholeValue]);
}

function argumentsOf(traced: Traced): JsonSource | undefined {
  const turn = currentSession().turns.find(({ id }) => id === traced.turn);
  const part = turn && "setup" in turn ? keyedParts(readingOf(turn).parts).get(traced.part) : undefined;
  return part && parseStrict(textOfPart(part)).source;
}
