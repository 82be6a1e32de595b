import { useEffect } from "react";
import { useView } from "@/lib/browser/view-store";

export const AFTER_LAYOUT_MS = 100;

/** Takes the focus when it was opened here and now, and not when it is found open after a scroll or a reload. */
export function useFocusRequest(name: string, target: () => HTMLElement | null | undefined): void {
  const isAsked = useView(({ focusOn }) => focusOn === name);
  useEffect(() => {
    if (!isAsked) return;
    useView.setState({ focusOn: undefined });
    const box = target();
    box?.focus({ preventScroll: true });
    // The list of turns moves its rows once it has measured the one that grew.
    setTimeout(() => box?.scrollIntoView({ block: "nearest" }), AFTER_LAYOUT_MS);
  });
}
