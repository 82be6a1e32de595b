import { asObject, type JsonObject, tryParse } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import { isAssistant } from "@/lib/session/tree";
import type { HeaderList, Session, Turn } from "@/lib/session/types";
import type { NoteChange } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import { setupDrift } from "../setup-drift";
import { isSameEndpoint } from "./history";

// Some Anthropic models bind a thinking block to all that came before it, and refuse it once that has changed. An edited
// message is on a branch without the later blocks, which leaves the system prompt and the tools to watch.

/** Opus and Sonnet from 5.5, and Fable from 5.1. */
const BINDS_THINKING = /claude-((opus|sonnet)-5[-.][5-9]|fable-5[-.][1-9])(?!\d)/;
const BETA_HEADER = "anthropic-beta";
const BETA = "thinking-binding-controls-2026-08-01";

/** Whether the branch holds thinking blocks that the model would refuse under the present set-up. */
export function hasStaleThinking(session: Session, branch: Turn[]): boolean {
  const { connection } = session;
  if (connection.kind !== "endpoint" || connection.wire !== "anthropic") return false;
  if (!BINDS_THINKING.test(connection.model)) return false;
  return branch.some(
    (turn) =>
      isAssistant(turn) &&
      (turn.kind === "model" ? isSameEndpoint(turn.setup.connection, connection) : turn.kind === "imported") &&
      readingOf(turn).parts.some((part) => part.kind === "reasoning" && part.signed) &&
      setupDrift(session, turn).length > 0,
  );
}

interface Request {
  body: JsonObject;
  headers: HeaderList;
}

/** The history goes back unchanged, and the API is asked to drop the blocks that no longer fit it. */
export function droppingStaleThinking({ body, headers }: Request, note: NoteChange): Request {
  const cause = "Earlier thinking blocks are bound to a system prompt or tools that have changed since";
  const thinking = asObject(tryParse(writeJson(body.thinking)));
  if (thinking.type === "between_tools") {
    note(`${cause}, and with reasoning off the API cannot drop them. Undo the change, or retry the first model turn.`);
    return { body, headers };
  }
  note(`${cause}, so \`thinking.block_binding\` and its beta header ask the API to drop them rather than answer 400.`);
  const betas = new Set(new Map(headers).get(BETA_HEADER)?.split(",")).add(BETA);
  return {
    body: { ...body, thinking: { ...thinking, block_binding: { prefix_mismatch_behavior: "drop_block" } } },
    headers: [...headers.filter(([name]) => name !== BETA_HEADER), [BETA_HEADER, [...betas].join()]],
  };
}
