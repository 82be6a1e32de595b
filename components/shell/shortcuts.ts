import { runLoop, sendMessage, stepLoop, stopLoop } from "@/lib/browser/loop-control";
import { openDialog, useView } from "@/lib/browser/view-store";

/** For `aria-keyshortcuts`, and in words for a tooltip. */
export const SHORTCUTS = {
  send: { keys: "Control+Enter Meta+Enter", words: "Enter, or Ctrl/⌘ + Enter from anywhere" },
  step: { keys: "Alt+Enter", words: "Alt/⌥ + Enter" },
  run: { keys: "Control+Shift+Enter Meta+Shift+Enter", words: "Ctrl/⌘ + Shift + Enter" },
  stop: { keys: "Escape", words: "Esc" },
  help: { keys: "?", words: "?" },
};

export function isSubmitKey(
  event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">,
): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
}

/** There a question mark is text, or picks an item by its first letter. */
const TAKES_TEXT = "textarea, select, input:not([type=checkbox], [type=radio], [type=range]), [role=menu]";

function commandFor(event: KeyboardEvent): (() => void) | undefined {
  const isTyping = event.target instanceof Element && event.target.closest(TAKES_TEXT);
  if (event.key === SHORTCUTS.help.keys && !isTyping) return () => openDialog("shortcuts");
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
