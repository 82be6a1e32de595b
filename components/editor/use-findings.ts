import * as monaco from "monaco-editor/editor";
import { useEffect } from "react";
import { textChanges } from "@/lib/json/edit";
import { parseTyped } from "@/lib/json/source";
import type { Finding, Fix } from "@/lib/rules/finding";
import { withoutBackticks } from "@/lib/schema/wording";
import { rangeAtPath, rangeOf } from "./places";

const { MarkerSeverity } = monaco;
/** Monaco's own hints mark only two characters. */
const SEVERITIES = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, hint: MarkerSeverity.Info };
/** Monaco draws no more. */
const MOST_MARKERS = 500;

/** Underlines findings, and offers their fixes for as long as the text stays as it was checked. */
export function useFindings(editor: monaco.editor.ICodeEditor | undefined, findings: Finding[] | undefined): void {
  useEffect(() => {
    const model = editor?.getModel();
    if (!model || !findings) return;
    // Monaco underlines broken JSON itself.
    const { source } = parseTyped(model.getValue());
    const placed = findings.slice(0, MOST_MARKERS).flatMap(({ path, message, rule, severity, fix }) => {
      if (!source || !path) return [];
      const range = rangeAtPath(model, source, path);
      return [
        { fix, marker: { ...range, message: withoutBackticks(message), code: rule, severity: SEVERITIES[severity] } },
      ];
    });
    monaco.editor.setModelMarkers(
      model,
      "findings",
      placed.map(({ marker }) => marker),
    );

    const provider = monaco.languages.registerCodeActionProvider(model.getLanguageId(), {
      provideCodeActions(asking, range) {
        const near = placed.filter(
          ({ marker }) => asking === model && monaco.Range.areIntersectingOrTouching(marker, range),
        );
        return { actions: near.flatMap(({ fix, marker }) => actionsFor(model, fix, marker)), dispose: () => undefined };
      },
    });
    return () => provider.dispose();
  }, [editor, findings]);
}

function actionsFor(
  model: monaco.editor.ITextModel,
  fix: Fix | undefined,
  marker: monaco.editor.IMarkerData,
): monaco.languages.CodeAction[] {
  const changes = fix && textChanges(model.getValue(), fix.edits);
  if (!fix || !changes) return [];
  const edits = changes.map(({ start, end, text }) => ({
    resource: model.uri,
    versionId: model.getVersionId(),
    textEdit: { range: rangeOf(model, { offset: start, length: end - start }), text },
  }));
  return [
    { title: withoutBackticks(fix.title), kind: "quickfix", isPreferred: true, diagnostics: [marker], edit: { edits } },
  ];
}
