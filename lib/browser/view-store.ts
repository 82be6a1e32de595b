import { create } from "zustand";
import type { JsonPath } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";

export type Pane = "tools" | "conversation" | "wire";
export type DialogName =
  | "model"
  | "share"
  | "import"
  | "openapi"
  | "bfcl"
  | "mcp"
  | "conversations"
  | "sessions"
  | "confirm-endpoint"
  | "compare"
  | "repeat"
  | "providers"
  | "context"
  | "fix"
  | "body"
  | "template"
  | "tests"
  | "shortcuts"
  | "switch";

export interface Toast {
  id: number;
  message: string;
  undo?(): void;
}

/** What is on screen but is not part of the session. */
interface ViewState {
  /** The one shown on a narrow screen. */
  pane: Pane;
  dialog?: DialogName;
  /** The turn that the dialog was opened from. */
  dialogTurn?: number;
  toolId?: number;
  toolTab: "definition" | "mock" | "permission" | "contract";
  /** The model turn that Wire shows, or the preview of the next request. Unset, it follows the latest. */
  wireTurn?: number | "next";
  wireTab: "response" | "request" | "prompt" | "code" | "paste" | "mcp";
  /** What is lit in the pasted text, and in the request of a turn. */
  pasteMark?: Span;
  requestMark?: { turn: number; path: JsonPath };
  /** A paste has just been opened, and its worst problem is to be shown as soon as that is known. */
  pointsAtFault?: boolean;
  responseView: "frames" | "tokens" | "assembled" | "bytes" | "sdk";
  /** The turn, or the call of it, that a link or a problem has led to. */
  pointedAt?: { turn: number; index?: number };
  /** The name of a box that is being opened, and is to take the focus. */
  focusOn?: string;
  /** The notes are being played as a tour, which is at this turn. */
  tour?: { turn?: number };
  /** BFCL cases have been imported. */
  hasBfcl?: boolean;
  toasts: Toast[];
  /** Something that went wrong in opening or saving, shown until it is dismissed. */
  alert?: string;
}

export const useView = create<ViewState>(() => ({
  pane: "conversation",
  toolTab: "definition",
  wireTab: "response",
  responseView: "frames",
  toasts: [],
}));

export const openDialog = (dialog: DialogName, dialogTurn?: number): void => useView.setState({ dialog, dialogTurn });
export const closeDialog = (): void => useView.setState({ dialog: undefined });
export const showAlert = (alert: string): void => useView.setState({ alert });

const MOST_TOASTS = 3;
let toastCount = 0;

export function showToast(message: string, undo?: () => void): void {
  const toast = { id: toastCount++, message, undo };
  useView.setState(({ toasts }) => ({ toasts: [...toasts, toast].slice(-MOST_TOASTS) }));
}

export function dismissToast(id: number): void {
  useView.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}
