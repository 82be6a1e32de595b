import { useEffect } from "react";
import { useView } from "@/lib/browser/view-store";

/** Takes the focus when it was opened here and now, and not when it is found open after a scroll or a reload. */
export function useFocusRequest(name: string, target: () => HTMLElement | null | undefined): void {
  const isAsked = useView(({ focusOn }) => focusOn === name);
  useEffect(() => {
    if (!isAsked) return;
    useView.setState({ focusOn: undefined });
    target()?.focus();
  });
}
