import { type ReactNode, useEffect, useState } from "react";
import { accessFor } from "@/lib/browser/access";
import { useSession } from "@/lib/browser/session-store";
import { useVault } from "@/lib/browser/vault";
import { workerRunner } from "@/lib/browser/workers/clients";
import { type Preview, previewRequest } from "@/lib/loop/preview";
import { Notice, Sentence } from "../ui/notice";
import { RequestView, type RequestViewName } from "./request-view";

const AFTER_TYPING_MS = 150;

export function NextRequest({ view }: { view: RequestViewName }): ReactNode {
  const session = useSession((state) => state.session);
  const secrets = useVault((vault) => vault.entries);
  const [preview, setPreview] = useState<Preview | Error>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: `accessFor` reads the secrets
  useEffect(() => {
    let isCurrent = true;
    const compose = async (): Promise<void> => {
      const outcome = await previewRequest(session, workerRunner, accessFor(session.connection)).catch(
        (error: Error) => error,
      );
      if (isCurrent) setPreview(outcome);
    };
    const timer = setTimeout(compose, AFTER_TYPING_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [session, secrets]);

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
          <RequestView
            request={preview}
            after={preview.after}
            wire={session.connection.wire}
            view={view}
            isSimulated={session.connection.kind === "simulated"}
          />
        )
      )}
    </>
  );
}
