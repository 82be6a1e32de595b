import { composeRequest } from "@/lib/models/compose/compose";
import type { RequestPlan } from "@/lib/models/compose/plan";
import { withToolsAsText } from "@/lib/models/compose/text-calling";
import { ownersOf, writeHistory } from "@/lib/models/compose/write-history";
import type { ContextWindow } from "@/lib/models/context-window";
import { modelOf } from "@/lib/session/connection";
import { estimateRequest, type ItemEstimate, type RequestEstimate } from "./estimate";
import { publishedWindow } from "./published-window";

/** `turn` is the one in the session that it tells of. */
export interface PlacedItem extends ItemEstimate {
  turn?: number;
  results: (ItemEstimate["results"][number] & { turn?: number })[];
}

export interface PlanEstimate extends RequestEstimate {
  items: PlacedItem[];
  publishedWindow?: ContextWindow;
}

/** Composes the request as Send would, and estimates that text. */
export async function estimatePlan(plan: RequestPlan): Promise<PlanEstimate> {
  const { connection, history } = withToolsAsText(plan);
  const { body } = await composeRequest(plan);
  const estimate = estimateRequest(connection.wire, modelOf(connection), body);
  const entries = writeHistory(connection.wire, history);
  const owners = ownersOf(entries);
  // An item that holds several results stands for a turn each.
  const resultOwners = entries.flatMap(({ items, turns }) => items.map(() => (items.length === 1 ? turns : [])));
  // Extra body fields can replace the history, which then tells of no turns.
  const isSessions = owners.length === estimate.items.length;
  const items = estimate.items.map((item, position): PlacedItem => {
    if (!isSessions) return item;
    const turn = owners[position];
    const results = item.results.map((result, index) => ({ ...result, turn: resultOwners[position]?.[index] ?? turn }));
    return { ...item, turn, results };
  });
  return { ...estimate, items, publishedWindow: publishedWindow(connection) };
}
