import type { Selection } from "@/lib/browser/selection-store";
import type { JsonPath, JsonProblem } from "@/lib/json/source";
import type { Finding } from "@/lib/rules/finding";

export interface CodeEditorProps {
  label: string;
  /** Identifies the text. One that ends in `.definition.json` gets the completion of a tool. */
  path: string;
  language: "json" | "javascript" | "plaintext";
  value: string;
  problem?: JsonProblem;
  /** In a definition: the argument whose schema is lit up. */
  traced?: Selection & { kind: "argument" };
  /** About `value`. While they are unset, the last ones stay underlined. */
  findings?: Finding[];
  /** A place to put the cursor at. */
  revealed?: JsonPath;
  onRevealed?(): void;
  onChange(text: string): void;
  /** A paste has replaced the whole text. */
  onPasteOver?(text: string): void;
}
