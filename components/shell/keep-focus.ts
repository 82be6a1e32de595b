const CONVERSATION = "main section[aria-label=Conversation]";
const HOME = "[data-focus-home]";

/** On a touch screen, focusing a text box would bring up the keyboard. */
const isTouchScreen = (): boolean => matchMedia("(pointer: coarse)").matches;

/** For a dialog that closes. What it did may have removed the control that opened it. */
export function returnFocus(opener: Element | null): void {
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
  else if (document.activeElement === document.body && !isTouchScreen()) {
    document.querySelector<HTMLElement>(`${CONVERSATION} ${HOME}`)?.focus({ preventScroll: true });
  }
}

/** Dialogs and menus give the focus back themselves. The bars around the panes hand it to the conversation. */
function regionOf(control: Element): Element | null {
  if (control.closest("[role=dialog], [role=menu]")) return null;
  return control.closest("main section") ?? document.querySelector(CONVERSATION);
}

/**
 * Many controls disappear once they are used, and a browser then drops the focus. This hands it to the control with the same
 * `data-focus-role`, or to the region's first `data-focus-home`, open tab or button.
 */
export function keepFocus(): () => void {
  if (isTouchScreen()) return () => undefined;
  let last: { control: Element; region: Element | null } | undefined;
  const restore = (): void => {
    if (!last || last.control.isConnected || document.activeElement !== document.body) return;
    const find = (selector: string): HTMLElement | null | undefined => last?.region?.querySelector(selector);
    const role = last.control.getAttribute("data-focus-role");
    const heir =
      find(`[data-focus-role="${role}"]`) ?? find(HOME) ?? find("[role=tab][aria-selected=true]") ?? find("button");
    last = undefined;
    heir?.focus({ preventScroll: true });
  };
  // A control that is removed loses its size. Watching the tree for it would slow every stream.
  const removal = new ResizeObserver(() => requestAnimationFrame(restore));
  const remember = ({ target }: FocusEvent): void => {
    if (!(target instanceof Element)) return;
    last = { control: target, region: regionOf(target) };
    removal.disconnect();
    removal.observe(target);
  };
  document.addEventListener("focusin", remember);
  return () => {
    document.removeEventListener("focusin", remember);
    removal.disconnect();
  };
}
