import clsx from "clsx";
import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { FAULTS } from "@/lib/models/fault-names";
import { setupDrift } from "@/lib/models/setup-drift";
import type { AssistantTurn } from "@/lib/session/types";
import { Badge } from "../ui/badge";
import { ImportBadge } from "./import-badge";

const ORIGINS = { simulated: "simulated", endpoint: "live", browser: "run in a browser" };

/** Where a turn came from. */
export function Origin({ turn }: { turn: AssistantTurn }): ReactNode {
  if (turn.kind === "written") {
    return (
      <>
        <Badge tone="warn">hand-written</Badge>
        <Drift turn={turn} />
      </>
    );
  }
  if (turn.kind === "imported" || turn.exchange.imported) {
    return (
      <>
        <ImportBadge turnId={turn.id} imported={turn.kind === "imported" ? turn.imported : undefined} />
        {turn.kind === "imported" && turn.imported.carriedOver ? (
          <Badge tone="warn" title="The model made this turn before your change, and has not seen it.">
            from before the change
          </Badge>
        ) : (
          <Drift turn={turn} />
        )}
      </>
    );
  }
  const { connection } = turn.setup;
  const isSimulated = connection.kind === "simulated";
  const fault = isSimulated && connection.fault && `told to fail: ${FAULTS[connection.fault].label.toLowerCase()}`;
  return (
    <>
      <Badge tone={isSimulated ? "neutral" : "accent"}>
        {turn.exchange.recorded ? "recorded" : ORIGINS[connection.kind]}
      </Badge>
      <span
        className={clsx("max-w-56 truncate text-muted text-xs", isSimulated && !fault && "@max-[27rem]:sr-only")}
        title={connection.kind === "endpoint" ? connection.baseUrl : undefined}
      >
        {isSimulated ? fault || "not a language model" : connection.model}
      </span>
      {turn.setup.settings.calling && <Badge>{turn.setup.settings.calling}</Badge>}
      <Drift turn={turn} />
    </>
  );
}

/** The screen shows the present system prompt and tools, and this turn must not pass for a reaction to them. */
function Drift({ turn }: { turn: AssistantTurn }): ReactNode {
  const changed = useSession(({ session }) => setupDrift(session, turn).join(" and "));
  if (!changed) return null;
  return (
    <Badge tone="warn" title={`This turn was made before you changed the ${changed}.`}>
      earlier {changed}
    </Badge>
  );
}
