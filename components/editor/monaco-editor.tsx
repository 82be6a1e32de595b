import Editor, { type OnMount } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { CodeEditorProps } from "./editor-props";
import { THEME } from "./monaco-setup";
import { rangeOf } from "./places";
import { useFindings } from "./use-findings";
import { useRevealed } from "./use-revealed";
import { useTracedSchema } from "./use-traced-schema";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12.5,
  lineHeight: 20,
  tabSize: 2,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 8,
  folding: false,
  wordWrap: "on",
  wrappingIndent: "indent",
  scrollBeyondLastLine: false,
  renderLineHighlight: "none",
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  stickyScroll: { enabled: false },
  scrollbar: { verticalScrollbarSize: 8, useShadows: false },
  quickSuggestions: { other: true, strings: true },
  wordBasedSuggestions: "off",
  fixedOverflowWidgets: true,
  links: false,
  // The browser's own text input works with more keyboards, extensions and assistive tools.
  editContext: false,
};

export default function MonacoEditor(props: CodeEditorProps & { placeholder: ReactNode }): ReactNode {
  const { label, path, language, value, problem, traced, findings, revealed, onRevealed, onChange, placeholder } =
    props;
  const latest = useRef(props);
  latest.current = props;
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const options = useMemo(() => ({ ...OPTIONS, ariaLabel: label }), [label]);

  const onMount: OnMount = (mounted) => {
    setEditor(mounted);
    letTabLeave(mounted);
    colourVisibleLines(mounted);
    mounted.onDidPaste(({ range }) => {
      const text = mounted.getValue();
      const isWholeText = mounted.getModel()?.getValueInRange(range).trim() === text.trim();
      if (isWholeText) latest.current.onPasteOver?.(text);
    });
  };

  useEffect(() => {
    const model = editor?.getModel();
    if (!model) return;
    const markers = problem ? [markerFor(model, problem)] : [];
    monaco.editor.setModelMarkers(model, "toolfiddle", markers);
  }, [editor, problem]);
  useTracedSchema(editor, value, traced);
  useFindings(editor, findings);
  useRevealed(editor, revealed, onRevealed);

  return (
    <Editor
      // A model holds the undo history, so each text gets its own and none outlives its editor.
      key={path}
      path={path}
      language={language}
      value={value}
      theme={THEME}
      options={options}
      loading={placeholder}
      saveViewState={false}
      onMount={onMount}
      onChange={(text) => onChange(text ?? "")}
    />
  );
}

/** Until Monaco is told which lines show, it colours them only when the browser is idle, which can be seconds away. */
function colourVisibleLines(editor: monaco.editor.IStandaloneCodeEditor): void {
  const reportLines = (): void => editor.handleInitialized?.();
  reportLines();
  editor.onDidLayoutChange(reportLines);
  editor.onDidContentSizeChange(reportLines);
}

/** Tab indents once the user has clicked or typed. On the way through, and after Escape, it moves the focus. */
function letTabLeave(editor: monaco.editor.IStandaloneCodeEditor): void {
  const setTabMovesFocus = (tabFocusMode: boolean): void => editor.updateOptions({ tabFocusMode });
  editor.onDidFocusEditorText(() => setTabMovesFocus(true));
  editor.onMouseUp(() => setTabMovesFocus(false));
  editor.onKeyDown(({ browserEvent: { key } }) => {
    if (key !== "Tab" && key !== "Shift") setTabMovesFocus(key === "Escape");
  });
}

function markerFor(
  model: monaco.editor.ITextModel,
  problem: NonNullable<CodeEditorProps["problem"]>,
): monaco.editor.IMarkerData {
  return { ...rangeOf(model, problem), message: problem.message, severity: monaco.MarkerSeverity.Error };
}
