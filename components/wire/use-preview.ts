import { useEffect, useState } from "react";
import { accessFor } from "@/lib/browser/access";
import { useSession } from "@/lib/browser/session-store";
import { useVault } from "@/lib/browser/vault";
import { workerRunner } from "@/lib/browser/workers/clients";
import { type Preview, previewRequest } from "@/lib/loop/preview";
import type { WireId } from "@/lib/session/types";

const AFTER_TYPING_MS = 150;

type Outcome = (Preview & { wire: WireId }) | Error;

/** The next request, or why there is none. While the session is being edited, the last one stays. */
export function usePreview(): Outcome | undefined {
  const session = useSession((state) => state.session);
  const secrets = useVault((vault) => vault.entries);
  const [preview, setPreview] = useState<Outcome>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: `accessFor` reads the secrets
  useEffect(() => {
    let isCurrent = true;
    const compose = async (): Promise<void> => {
      const outcome = await previewRequest(session, workerRunner, accessFor(session.connection)).then(
        (request) => ({ ...request, wire: session.connection.wire }),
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
  return preview;
}
