import { runLoop, sendMessage, stepLoop, stopLoop } from "@/lib/browser/loop-control";
import { useView } from "@/lib/browser/view-store";

/** For `aria-keyshortcuts`, and in words for a tooltip. */
export const SHORTCUTS = {
  send: { keys: "Control+Enter Meta+Enter", words: "Enter, or Ctrl/⌘ + Enter from anywhere" },
  step: { keys: "Alt+Enter", words: "Alt/⌥ + Enter" },
  run: { keys: "Control+Shift+Enter Meta+Shift+Enter", words: "Ctrl/⌘ + Shift + Enter" },
  stop: { keys: "Escape", words: "Esc" },
};

export function isSubmitKey(
  event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">,
): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
}

function commandFor(event: KeyboardEvent): (() => void) | undefined {
  if (event.key !== "Enter") return undefined;
  const hasCommandKey = event.ctrlKey || event.metaKey;
  if (event.altKey && !hasCommandKey) return stepLoop;
  if (hasCommandKey && event.shiftKey) return runLoop;
  const submitsItself = event.target instanceof Element && event.target.hasAttribute("data-submits");
  return isSubmitKey(event) && !submitsItself ? sendMessage : undefined;
}

/** Escape first closes a dialog, a name being typed or the editor's suggestions. */
const TAKES_ESCAPE = "[role=dialog], [role=menu], [data-keeps-escape], .suggest-widget.visible, .find-widget.visible";

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === "Escape" && !document.querySelector(TAKES_ESCAPE)) stopLoop();
  const command = useView.getState().dialog ? undefined : commandFor(event);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  command();
}

export function listenForShortcuts(): () => void {
  // Captured, because the editor has its own uses for these keys.
  window.addEventListener("keydown", onKeyDown, true);
  return () => window.removeEventListener("keydown", onKeyDown, true);
}
