import { useMemo } from "react";
import { useContextTax } from "@/lib/browser/context-store";
import { useListings, windowIn } from "@/lib/browser/listed-windows";
import { useBrowserModel } from "@/lib/browser/model-store";
import { useSession } from "@/lib/browser/session-store";
import type { PlanEstimate } from "@/lib/context/estimate-plan";
import { factsFor } from "@/lib/context/model-facts";
import { hasSameRequest } from "@/lib/context/next-request";
import { findOverflow, type Overflow } from "@/lib/context/overflow";
import type { ContextWindow } from "@/lib/models/context-window";
import { modelOf } from "@/lib/session/connection";

export interface NextRequest {
  estimate: PlanEstimate;
  awaitsResults: boolean;
  window?: ContextWindow;
  /** The provider's count, while the request is still the one that was counted. */
  count?: number;
  overflow?: Overflow;
}

/** The window that holds if none is entered, and who says so. */
export function useKnownWindow(): (ContextWindow & { source: string }) | undefined {
  const connection = useSession(({ session }) => session.connection);
  const listed = useListings(({ listings }) =>
    connection.kind === "endpoint" ? windowIn(listings, connection.baseUrl, modelOf(connection)) : undefined,
  );
  const published = useContextTax(({ next }) => next?.estimate.publishedWindow);
  const loaded = useBrowserModel(({ loaded }) =>
    connection.kind === "browser" && loaded?.name === connection.model ? loaded.window : undefined,
  );
  return useMemo(() => {
    if (loaded) return { tokens: loaded, source: "the runtime in this browser" };
    if (listed) return { ...listed, source: "the endpoint's list of models" };
    return published && { ...published, source: "OpenAI's published figures" };
  }, [loaded, listed, published]);
}

export function useIsCountFresh(): boolean {
  const counted = useContextTax((state) => state.counted);
  return useSession(({ session }) => counted !== undefined && hasSameRequest(counted.session, session));
}

/** Undefined until it has been estimated, and while it cannot be. */
export function useNextRequest(): NextRequest | undefined {
  const next = useContextTax((state) => state.next);
  const isCountFresh = useIsCountFresh();
  const count = useContextTax(({ counted }) => (isCountFresh ? counted?.tokens : undefined));
  const entered = useSession(({ session }) => factsFor(session, session.connection)?.contextWindow);
  const known = useKnownWindow();
  return useMemo(() => {
    if (!next) return undefined;
    const { estimate, awaitsResults } = next;
    const window = entered ? { tokens: entered } : known;
    return { estimate, awaitsResults, window, count, overflow: window && findOverflow(estimate, window, count) };
  }, [next, count, entered, known]);
}
