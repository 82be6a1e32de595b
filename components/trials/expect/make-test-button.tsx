import type { ReactNode } from "react";
import { showAlert } from "@/lib/browser/view-store";
import type { AssistantTurn } from "@/lib/session/types";
import { Button } from "../../ui/button";

export function MakeTestButton({ turn }: { turn: AssistantTurn }): ReactNode {
  const make = (): void => {
    import("@/lib/browser/test-actions").then(
      ({ makeTest }) => makeTest(turn),
      () => showAlert("A part of Toolfiddle could not be loaded. Check that this site is reachable, and try again."),
    );
  };
  return (
    <Button tone="small" title="Expect the model to do this again" onClick={make}>
      Make a test
    </Button>
  );
}
