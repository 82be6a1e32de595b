import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { turnsBeforeRecorded } from "@/lib/import/recording/conversations";
import type { ImportedTurn, Turn } from "@/lib/session/types";
import { Badge } from "../ui/badge";

const known = new WeakMap<Turn[], Set<number | null>>();

function recordedAmong(turns: Turn[]): Set<number | null> {
  const ids = known.get(turns) ?? turnsBeforeRecorded(turns);
  known.set(turns, ids);
  return ids;
}

interface ImportBadgeProps {
  turnId: number;
  imported: ImportedTurn["imported"] | undefined;
}

/** For a message that was read out of a request, be that pasted or recorded. */
export function ImportBadge({ turnId, imported }: ImportBadgeProps): ReactNode {
  const wasRecorded = useSession(({ session }) => recordedAmong(session.turns).has(turnId));
  if (!imported?.edited) return <Badge>{wasRecorded ? "recorded" : "imported"}</Badge>;
  return (
    <Badge tone="warn" title="A fix, or your edit of the request, wrote or changed this message.">
      edited
    </Badge>
  );
}
