import type { ModelTurn, StoredResponse } from "@/lib/session/types";
import { callsOf } from "@/lib/wire/reading";
import { readDefinition } from "@/lib/wire/tool-definition";
import { readingOf } from "@/lib/wire/turn-reading";
import type { SdkReplay } from "./read-with-sdk";

/** A response that was imported alone has no tools. Those that it calls stand in, or the SDK would refuse every call. */
export function replayOf(turn: ModelTurn, { status, body }: StoredResponse, texts: readonly string[]): SdkReplay {
  const { connection, settings } = turn.setup;
  const offered = turn.setup.tools.flatMap((position) => readDefinition(texts[position] ?? "").definition ?? []);
  const tools =
    offered.length > 0
      ? offered.map(({ name, parameters }) => ({ name, parameters }))
      : callsOf(readingOf(turn)).map(({ name }) => ({ name }));
  // A paste may not give its status. An error that is the whole body came with a refusal.
  const isRefusal = readingOf(turn).error !== undefined && body.trimStart().startsWith("{");
  return { connection, status: status || (isRefusal ? 400 : 200), body, tools, toolChoice: settings.toolChoice };
}
