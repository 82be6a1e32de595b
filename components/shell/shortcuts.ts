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

export function listenForShortcuts(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  // Captured, because the editor has its own uses for these.
  const onCommandKey = (event: KeyboardEvent): void => {
    const command = useView.getState().dialog ? undefined : commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command();
  };
  // Not captured, so that Escape first closes whatever is open.
  const onEscape = (event: KeyboardEvent): void => {
    const isTaken = event.target instanceof Element && event.target.closest("[data-keeps-escape], [role=dialog]");
    if (event.key === "Escape" && !event.defaultPrevented && !isTaken) stopLoop();
  };
  window.addEventListener("keydown", onCommandKey, { capture: true, signal });
  window.addEventListener("keydown", onEscape, { signal });
  return () => listening.abort();
}
