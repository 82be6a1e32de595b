import { create } from "zustand";
import type { ValuePlace } from "@/lib/json/place";
import type { PartKey } from "@/lib/wire/replay";

/** What is being traced: a value in a call's arguments, or a frame. */
export type Selection =
  | ({ kind: "argument"; turn: number; part: PartKey; toolName: string } & ValuePlace)
  | { kind: "frame"; turn: number; frame: number };

export const useSelection = create<{ selection?: Selection }>(() => ({}));
