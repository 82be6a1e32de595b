import { loader } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/javascript/register";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
import { DEFINITION_SCHEMA } from "./definition-schema";

self.MonacoEnvironment = {
  getWorker: (_, label) =>
    label === "json"
      ? new Worker(new URL("./json.worker.ts", import.meta.url), { type: "module" })
      : new Worker(new URL("./editor.worker.ts", import.meta.url), { type: "module" }),
};

// Otherwise the loader would fetch Monaco from a CDN.
loader.config({ monaco });

jsonDefaults.setDiagnosticsOptions({
  validate: true,
  allowComments: true,
  comments: "ignore",
  trailingCommas: "ignore",
  enableSchemaRequest: false,
  schemaRequest: "ignore",
  // The schema rules underline what is wrong, and know more.
  schemaValidation: "ignore",
  schemas: [{ uri: "toolfiddle://schemas/definition", fileMatch: ["*.definition.json"], schema: DEFINITION_SCHEMA }],
});

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** Takes the page's own colours, so that the editor follows light and dark with it. */
function applyTheme(): void {
  const styles = getComputedStyle(document.documentElement);
  // The CSS is minified, and Monaco does not read `#fff`.
  const colour = (name: string): string =>
    styles.getPropertyValue(`--color-${name}`).replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
  monaco.editor.defineTheme(THEME, {
    base: darkScheme.matches ? "vs-dark" : "vs",
    inherit: true,
    rules: [
      { token: "string.key.json", foreground: colour("key") },
      { token: "string.value.json", foreground: colour("good") },
      { token: "number", foreground: colour("warn") },
      { token: "keyword.json", foreground: colour("warn") },
      { token: "keyword.js", foreground: colour("accent") },
      { token: "string.js", foreground: colour("good") },
      { token: "type.identifier.js", foreground: colour("key") },
      { token: "comment", foreground: colour("muted") },
    ],
    colors: {
      "editor.background": colour("surface"),
      "editor.foreground": colour("ink"),
      "editorLineNumber.foreground": colour("muted"),
      "editorLineNumber.activeForeground": colour("ink"),
      "editorIndentGuide.background1": colour("line"),
      "editorWidget.background": colour("surface"),
      ...Object.fromEntries([1, 2, 3].map((level) => [`editorBracketHighlight.foreground${level}`, colour("ink")])),
    },
  });
  monaco.editor.setTheme(THEME);
}

export const THEME = "toolfiddle";

applyTheme();
darkScheme.addEventListener("change", applyTheme);
document.fonts.ready.then(() => monaco.editor.remeasureFonts());
