import type { WireId } from "@/lib/session/types";

export type ToolShape = WireId | "mcp";
export type ProgramKind = "ai-sdk" | "typescript" | "python";
export type CodeChoice = { kind: "curl" | ProgramKind } | { kind: "tools"; shape: ToolShape };
export type Language = "shell" | "typescript" | "python" | "json";

export interface ExportedCode {
  text: string;
  language: Language;
  fileName: string;
  /** What the code cannot carry over, or does otherwise than the page. */
  notes: string[];
}

export type Note = (note: string) => void;
