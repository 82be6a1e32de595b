import { type ReactNode, useCallback, useState } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { indentJson } from "@/lib/json/indent";
import { planRequest } from "@/lib/models/compose/plan";
import { connectionLeft } from "@/lib/models/last-connection";
import { connectionName } from "@/lib/models/providers";
import { Dialog } from "../ui/dialog";
import { Notice, Sentence } from "../ui/notice";
import { useAwaited } from "../ui/use-awaited";
import { CopyableCode } from "../wire/copyable-code";

export function SwitchDialog(): ReactNode {
  const [session] = useState(currentSession);
  const [connections] = useState(() => [connectionLeft(session) ?? session.connection, session.connection]);
  const composeBoth = useCallback(async () => {
    try {
      return await Promise.all(
        connections.map((connection) => {
          // A paste need not name its model, and nothing is sent here.
          const named =
            connection.kind === "endpoint" && !connection.model ? { ...connection, model: "model" } : connection;
          return workerRunner.compose(planRequest({ ...session, connection: named }));
        }),
      );
    } catch (error) {
      return error as Error;
    }
  }, [session, connections]);
  const composed = useAwaited(session, composeBoth);
  const requests = composed instanceof Error ? undefined : composed;
  const changes = requests?.[1]?.changes.filter((change) => !requests[0]?.changes.includes(change));
  return (
    <Dialog
      title="The same conversation, for two providers"
      description="Nothing has been sent. The session keeps all that it has, so you can switch back."
      isWide
    >
      {composed instanceof Error && (
        <Notice tone="warn">
          <Sentence>{composed.message}</Sentence>
        </Notice>
      )}
      {changes && (
        <section className="text-sm">
          <h3 className="font-medium">
            {changes.length > 0 ? "Dropped, rewritten or added" : "Nothing is dropped or rewritten."}
          </h3>
          <ul aria-label="Changes" className="wrap-anywhere mt-1 list-disc space-y-0.5 pl-5 text-muted">
            {changes.map((change) => (
              <li key={change}>
                <Sentence>{change}</Sentence>
              </li>
            ))}
          </ul>
        </section>
      )}
      <div className="grid gap-3 sm:grid-cols-2">
        {connections.map((connection, side) => {
          const name = `${side === 0 ? "Before" : "Now"}: ${connectionName(connection)}`;
          const body = requests?.[side]?.body ?? "";
          return (
            <div key={name} className="flex h-[50vh] min-w-0 flex-col rounded-lg border bg-sunken">
              <h3 className="truncate border-b px-3.5 py-1.5 font-medium text-xs">{name}</h3>
              <CopyableCode label={name} shown={indentJson(body)} copyLabel="Copy the exact body" copied={body} />
            </div>
          );
        })}
      </div>
    </Dialog>
  );
}
