import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";

/**
 * Many controls disappear once they are used, and a browser then drops the focus. This hands it to the control with the same
 * `data-focus-role`, or to the region's first `data-focus-home`.
 */
export function keepFocus(): () => void {
  // On a touch screen, focusing a text box would bring up the keyboard.
  if (matchMedia("(pointer: coarse)").matches) return () => undefined;
  let last: { control: Element; region: Element | null } | undefined;
  const restore = (): void => {
    if (!last || last.control.isConnected || document.activeElement !== document.body) return;
    const find = (selector: string): HTMLElement | null | undefined => last?.region?.querySelector(selector);
    const role = last.control.getAttribute("data-focus-role");
    const heir = find(`[data-focus-role="${role}"]`) ?? find("[data-focus-home]");
    last = undefined;
    heir?.focus({ preventScroll: true });
  };
  const restoreSoon = (): void => void requestAnimationFrame(restore);
  const listening = new AbortController();
  const remember = ({ target }: FocusEvent): void => {
    if (target instanceof Element) last = { control: target, region: target.closest("main section") };
  };
  document.addEventListener("focusin", remember, { signal: listening.signal });
  for (const type of ["click", "keyup"]) document.addEventListener(type, restoreSoon, { signal: listening.signal });
  const unsubscribes = [useSession.subscribe(restoreSoon), useLoop.subscribe(restoreSoon)];
  return () => {
    listening.abort();
    for (const unsubscribe of unsubscribes) unsubscribe();
  };
}
