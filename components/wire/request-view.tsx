import { type ReactNode, useMemo } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { editBody } from "@/lib/browser/request-actions";
import { currentSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { indentJson } from "@/lib/json/indent";
import { valueAtPath } from "@/lib/json/place";
import type { JsonPath } from "@/lib/json/source";
import { counted } from "@/lib/schema/wording";
import { requestText } from "@/lib/session/request-text";
import type { ModelTurn, StoredRequest, WireId } from "@/lib/session/types";
import { Button } from "../ui/button";
import { Sentence } from "../ui/notice";
import { CopyableCode } from "./copyable-code";
import { HeaderLines } from "./header-list";
import { OnlyNew } from "./only-new";

export type RequestViewName = "formatted" | "new" | "exact";

type ShownRequest = Omit<StoredRequest, "body"> & { body: string };

export function SentRequest({ turn, view }: { turn: ModelTurn; view: RequestViewName }): ReactNode {
  const { request } = turn.exchange;
  const body = useMemo(() => requestText(currentSession().turns, turn), [turn]);
  const markedPath = useView(({ requestMark }) => (requestMark?.turn === turn.id ? requestMark.path : undefined));
  if (turn.exchange.imported && body === "") {
    return <p className="p-3.5 text-muted text-sm">The paste did not hold this request as it was sent.</p>;
  }
  return (
    <RequestView
      wire={turn.setup.connection.wire}
      markedPath={markedPath}
      request={{ ...request, body }}
      after={turn.parent}
      view={view}
      isInPage={turn.setup.connection.kind !== "endpoint" && !turn.exchange.imported}
    />
  );
}

interface RequestViewProps {
  request: ShownRequest;
  /** The turn that it follows. */
  after: number | null;
  wire: WireId;
  markedPath?: JsonPath;
  view: RequestViewName;
  isInPage: boolean;
}

export function RequestView({ request, after, wire, markedPath, view, isInPage }: RequestViewProps): ReactNode {
  const { url, headers, body, changes, relayed } = request;
  const shown = useMemo(() => (view === "formatted" ? indentJson(body) : body), [body, view]);
  const mark = useMemo(() => markedPath && valueAtPath(shown, markedPath), [shown, markedPath]);
  const busy = useLoop((loop) => loop.busy);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div tabIndex={0} className="max-h-[45%] shrink-0 overflow-y-auto border-b">
        <div className="flow-root px-3.5 py-2">
          <p className="code break-all font-medium">{url ? `POST ${url}` : "As imported"}</p>
          <Button
            tone="small"
            className="float-right -mt-0.5 -mr-1.5"
            unavailable={busy}
            onClick={() => editBody({ parent: after, wire, text: body })}
          >
            Edit and send…
          </Button>
          <HeaderLines headers={headers} />
          {isInPage && (
            <p className="mt-1 text-muted text-xs">It is answered inside this page. Nothing goes to the network.</p>
          )}
          {relayed && <p className="mt-1 text-muted text-xs">It goes through the local relay.</p>}
        </div>
        {changes.length > 0 && (
          <details open className="border-t px-3.5 py-2 text-xs leading-relaxed">
            <summary className="w-fit font-medium">
              {counted(changes.length, "thing")} added or changed on the way
            </summary>
            <ul className="wrap-anywhere mt-1 list-disc space-y-0.5 pl-4 text-muted">
              {changes.map((change) => (
                <li key={change}>
                  <Sentence>{change}</Sentence>
                </li>
              ))}
            </ul>
          </details>
        )}
      </div>
      {view === "new" ? (
        <OnlyNew body={body} after={after} />
      ) : (
        <CopyableCode label="Request body" shown={shown} mark={mark} copyLabel="Copy the exact body" copied={body} />
      )}
    </>
  );
}
