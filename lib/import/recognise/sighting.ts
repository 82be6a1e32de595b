import type { WireId } from "@/lib/session/types";
import type { Paste } from "../text/paste";
import type { Pasted } from "./pasted";

/** What the record or the lines around a value say about it. */
export interface Facts {
  url?: string;
  status?: number;
  /** Ties the lines of a batch's output to those of its input. */
  batchId?: string;
}

export type ValueKind =
  | "request"
  | "messages"
  | "message"
  | "part"
  | "tools"
  | "tool"
  | "response"
  | "event"
  /** A whole error body. */
  | "error"
  /** The value of a record's `error` field. */
  | "error-field"
  | "mcp"
  | "ollama"
  | "otel";

export type ValueSighting = { kind: ValueKind; value: Pasted; wire?: WireId; facts: Facts };
export type StreamSighting = Paste["streams"][number] & { kind: "stream"; pointer?: string; facts: Facts };
export type Sighting = ValueSighting | StreamSighting;
