import { flushSync } from "react-dom";
import { useView } from "@/lib/browser/view-store";
import type { Spot } from "@/lib/lessons/lesson";
import { PANE_NAMES } from "../shell/panes";

const CONTROLS = "button, select, textarea, input, fieldset, figure";
const SHOWN_MS = 3000;

const nameOf = (control: Element): string => (control.ariaLabel ?? control.textContent).trim();

/** The conversation grows downwards, so of several with one name the last is meant. */
function findControl(area: Element, names: string[]): HTMLElement | undefined {
  const shown = [...area.querySelectorAll<HTMLElement>(CONTROLS)].filter(({ offsetParent }) => offsetParent !== null);
  for (const name of names) {
    const control =
      shown.findLast((candidate) => nameOf(candidate) === name) ??
      shown.findLast((candidate) => nameOf(candidate).startsWith(name));
    if (control) return control;
  }
  return undefined;
}

/** Rings the control, or else its pane. It does nothing that the learner is asked to do. */
export function showSpot({ pane, controls }: Spot): void {
  if (pane) flushSync(() => useView.setState({ pane }));
  const area = document.querySelector<HTMLElement>(pane ? `section[aria-label=${PANE_NAMES[pane]}]` : "header");
  const target = area && (findControl(area, controls) ?? area);
  if (!target) return;
  target.scrollIntoView({ block: "nearest" });
  // The focus would choose a tab.
  if (target.role !== "tab") target.focus();
  const ring = { outline: "3px solid var(--color-accent)", outlineOffset: target === area ? "-3px" : "1px" };
  target.animate([ring, ring], SHOWN_MS);
}
