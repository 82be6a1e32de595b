import { useEffect, useState } from "react";
import { modelOf } from "@/lib/session/connection";
import { MAX_TOOLS } from "@/lib/session/limits";
import type { Connection } from "@/lib/session/types";
import { useSession } from "./session-store";
import { showToast } from "./view-store";
import { contextWorker } from "./workers/context-client";

let cache = { target: "", tokens: new Map<string, number>() };

/** Only texts that have not been seen for this format and model go to the worker. */
export async function estimateDefinitions(connection: Connection, definitions: readonly string[]): Promise<number[]> {
  const { wire } = connection;
  const model = modelOf(connection);
  const target = `${wire} ${model}`;
  if (cache.target !== target || cache.tokens.size > 3 * MAX_TOOLS) cache = { target, tokens: new Map() };
  const { tokens } = cache;
  const unseen = definitions.filter((text) => !tokens.has(text));
  if (unseen.length > 0) {
    const counts = await contextWorker.call((api) => api.estimateDefinitions(wire, model, unseen));
    for (const [position, text] of unseen.entries()) tokens.set(text, counts[position] as number);
  }
  return definitions.map((text) => tokens.get(text) as number);
}

/** Estimates for definition texts in the session's wire format, and undefined until counted. Memoise the list. */
export function useToolTokens(definitions: readonly string[]): readonly number[] | undefined {
  const connection = useSession(({ session }) => session.connection);
  const [last, setLast] = useState<{ definitions: readonly string[]; tokens: number[] }>();
  useEffect(() => {
    let isCurrent = true;
    estimateDefinitions(connection, definitions).then(
      (tokens) => isCurrent && setLast({ definitions, tokens }),
      ({ message }: Error) => isCurrent && showToast(`The tokens could not be counted. ${message}`),
    );
    return () => {
      isCurrent = false;
    };
  }, [connection, definitions]);
  return last?.definitions === definitions ? last.tokens : undefined;
}
