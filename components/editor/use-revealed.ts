import type * as monaco from "monaco-editor/editor";
import { useEffect } from "react";
import { type JsonPath, parseTyped } from "@/lib/json/source";
import { rangeAtPath, rangeOf } from "./places";

/** Selects the value at a path and scrolls to it. In broken JSON, it goes to the fault. */
export function useRevealed(
  editor: monaco.editor.ICodeEditor | undefined,
  path: JsonPath | undefined,
  onRevealed: (() => void) | undefined,
): void {
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || !path) return;
    const { source, problem } = parseTyped(model.getValue());
    const range = source ? rangeAtPath(model, source, path) : rangeOf(model, problem);
    // On a narrow screen, its pane has only just come into view.
    editor.layout();
    editor.setSelection(range);
    editor.revealRangeInCenterIfOutsideViewport(range);
    editor.focus();
    onRevealed?.();
  }, [editor, path, onRevealed]);
}
