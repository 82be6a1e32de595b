import { useEffect, useState } from "react";
import { useSession } from "./session-store";
import { contextWorker } from "./workers/context-client";

/** Estimates for definition texts in the session's wire format, and undefined until counted. Memoise the list. */
export function useToolTokens(definitions: readonly string[]): readonly number[] | undefined {
  const wire = useSession(({ session }) => session.connection.wire);
  const [last, setLast] = useState<{ definitions: readonly string[]; tokens: number[] }>();
  useEffect(() => {
    let isCurrent = true;
    contextWorker
      .call((api) => api.countDefinitions(wire, definitions))
      .then((tokens) => isCurrent && setLast({ definitions, tokens }));
    return () => {
      isCurrent = false;
    };
  }, [wire, definitions]);
  return last?.definitions === definitions ? last.tokens : undefined;
}
