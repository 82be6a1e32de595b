import type { ReactNode } from "react";
import type { AssistantTurn } from "@/lib/session/types";
import { Button } from "../../ui/button";
import { alertUnloaded } from "../../ui/unloaded";

export function MakeTestButton({ turn }: { turn: AssistantTurn }): ReactNode {
  const make = (): void => {
    import("@/lib/browser/test-actions").then(({ makeTest }) => makeTest(turn), alertUnloaded);
  };
  return (
    <Button tone="small" title="Expect the model to do this again" onClick={make}>
      Make a test
    </Button>
  );
}
