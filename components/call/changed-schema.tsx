import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import type { PlacedCall } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import { toolsOffered } from "@/lib/loop/verdicts";
import { readDefinition } from "@/lib/wire/tool-definition";

/** Explains a verdict that the schema on screen would not give. */
export function ChangedSchema({ placed: { turn, call } }: { placed: PlacedCall }): ReactNode {
  const hasChanged = useSession(({ session }) => {
    const tool = toolNamed(session.tools, call.name);
    const present = tool?.enabled ? readDefinition(tool.definition).definition : undefined;
    return present !== undefined && present.parameters !== toolsOffered(session.texts, turn).get(call.name)?.parameters;
  });
  if (!hasChanged) return null;
  return (
    <p className="text-muted text-xs">
      This goes by the tool as it was when the call was made. You have changed it since:{" "}
      {turn.kind === "model" ? "Retry asks again with it." : "edit the call to have it checked again."}
    </p>
  );
}
