import type { ReactNode } from "react";
import type { ImportedTurn } from "@/lib/session/types";
import { Badge } from "../ui/badge";

export function ImportBadge({ imported }: { imported: ImportedTurn["imported"] | undefined }): ReactNode {
  if (!imported?.edited) return <Badge>imported</Badge>;
  return (
    <Badge tone="warn" title="A fix, or your edit of the request, wrote or changed this message.">
      edited
    </Badge>
  );
}
