import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { Notice, Sentence } from "../ui/notice";
import { RequestView, type RequestViewName } from "./request-view";
import { usePreview } from "./use-preview";

export function NextRequest({ view }: { view: RequestViewName }): ReactNode {
  const preview = usePreview();
  const isInPage = useSession(({ session }) => session.connection.kind !== "endpoint");
  return (
    <>
      <p className="shrink-0 border-b bg-accent-soft px-3.5 py-1.5 text-accent text-xs">
        A preview of the next request. It has not been sent.
      </p>
      {preview instanceof Error ? (
        <Notice tone="warn" className="m-3.5">
          <Sentence>{preview.message}</Sentence>
        </Notice>
      ) : (
        preview && (
          <RequestView request={preview} after={preview.after} wire={preview.wire} view={view} isInPage={isInPage} />
        )
      )}
    </>
  );
}
