import type { WireId } from "@/lib/session/types";

/** Who a request or a tool is meant for, as far as that is known. */
export interface Target {
  wire?: WireId;
  /** The id of a preset, such as `openai` or `ollama`. */
  provider?: string;
  model?: string;
}
