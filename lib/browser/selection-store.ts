import { create } from "zustand";
import type { JsonPath } from "@/lib/json/source";

/** What is being traced. `part` is a position among the turn's parts, and `path` a value in a call's arguments. */
export type Selection =
  | { kind: "argument"; turn: number; part: number; start: number; end: number; toolName: string; path: JsonPath }
  | { kind: "frame"; turn: number; frame: number };

export const useSelection = create<{ selection?: Selection }>(() => ({}));
