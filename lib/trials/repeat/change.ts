import { applyEdits } from "@/lib/json/edit";
import { parseTyped } from "@/lib/json/source";
import { settingsWith } from "@/lib/session/settings";
import type { FullSetup } from "@/lib/session/tree";
import type { Connection, Settings } from "@/lib/session/types";
import { bodyOf, readDefinition } from "@/lib/wire/tool-definition";

export interface ToolChange {
  kind: "description" | "definition";
  /** Its position among the baseline's definitions. */
  tool: number;
  text: string;
}

/** What makes a variant out of the baseline. */
export type Change =
  | { kind: "model"; connection: Connection }
  | ToolChange
  | { kind: "strict"; isStrict: boolean }
  | { kind: "calling"; calling: Settings["calling"] }
  | { kind: "present" };

/** It starts as the baseline has it. */
export function toolChange(kind: ToolChange["kind"], { definitions }: FullSetup, tool: number): ToolChange {
  const text = definitions[tool] ?? "";
  return { kind, tool, text: kind === "definition" ? text : (readDefinition(text).definition?.description ?? "") };
}

export function applyChange(baseline: FullSetup, change: Change, present: FullSetup): FullSetup {
  const { definitions } = baseline;
  switch (change.kind) {
    case "model":
      return { ...baseline, connection: change.connection };
    case "description": {
      const described = withField(definitions[change.tool] ?? "", "description", change.text);
      return { ...baseline, definitions: definitions.with(change.tool, described) };
    }
    case "definition":
      return { ...baseline, definitions: definitions.with(change.tool, change.text) };
    case "strict":
      return { ...baseline, definitions: definitions.map((text) => withField(text, "strict", change.isStrict)) };
    case "calling":
      return { ...baseline, settings: settingsWith(baseline.settings, { calling: change.calling }) };
    case "present":
      return present;
  }
}

/** The rest of the definition stays as it was typed. */
function withField(text: string, field: string, value: string | boolean): string {
  const { source } = parseTyped(text);
  const path = source && bodyOf(source) !== source ? ["function", field] : [field];
  return applyEdits(text, [{ op: "set", path, json: JSON.stringify(value) }]) ?? text;
}

/** Undefined where the definition does not say, which some providers take for strict. */
export function strictnessOf(text: string): boolean | undefined {
  const written = readDefinition(text).definition?.fields.find(([field]) => field === "strict")?.[1];
  return written === undefined ? undefined : written === "true";
}
