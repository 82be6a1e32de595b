import type { ContextWindow } from "@/lib/models/context-window";
import type { PlacedItem, PlanEstimate } from "./estimate-plan";
import { sumOf, totalOf } from "./split";

/** What a client can only drop whole: a message, or a model turn with the results of its calls. */
export interface Droppable {
  items: PlacedItem[];
  tokens: number;
}

export interface Overflow {
  /** The tokens that do not fit. */
  excess: number;
  /** The part of the window that is kept for the answer. */
  reserved: number;
  largestResult?: PlacedItem["results"][number];
  /** It is most of the request, or a sizeable part without which the rest would fit. */
  isResultToBlame: boolean;
  /** What a client that trims from the start would drop. It keeps the tools, the system prompt and the newest part. */
  lost: Droppable[];
  /** What still does not fit after that. */
  remainingExcess: number;
}

/** Undefined if the request fits. `total` can be the provider's own count. */
export function findOverflow(
  estimate: PlanEstimate,
  window: ContextWindow,
  total: number = totalOf(estimate.split),
): Overflow | undefined {
  const reserved = window.isInputOnly ? 0 : (estimate.outputLimit ?? 0);
  const excess = total + reserved - window.tokens;
  if (excess <= 0) return undefined;

  const lost: Droppable[] = [];
  let remainingExcess = excess;
  for (const droppable of droppablesOf(estimate.items).slice(0, -1)) {
    if (remainingExcess <= 0) break;
    lost.push(droppable);
    remainingExcess -= droppable.tokens;
  }
  const [largestResult] = estimate.items.flatMap(({ results }) => results).sort((a, b) => b.tokens - a.tokens);
  const { tokens = 0 } = largestResult ?? {};
  const isResultToBlame = tokens > total / 2 || (tokens >= excess && tokens > total / 10);
  return { excess, reserved, largestResult, isResultToBlame, lost, remainingExcess: Math.max(0, remainingExcess) };
}

function droppablesOf(items: PlacedItem[]): Droppable[] {
  const groups: PlacedItem[][] = [];
  for (const [position, item] of items.entries()) {
    const group = groups.at(-1);
    if (group && belongsTo(items[position - 1] as PlacedItem, item, group)) group.push(item);
    else groups.push([item]);
  }
  return groups.map((group) => ({ items: group, tokens: sumOf(group.map(({ tokens }) => tokens)) }));
}

function belongsTo(previous: PlacedItem, item: PlacedItem, group: PlacedItem[]): boolean {
  // Responses spreads a model turn over several items.
  if (item.results.length > 0 || (item.role === "assistant" && previous.role === "assistant")) return true;
  // Chat Completions carries a result's images in a user message of their own.
  return item.turn !== undefined && group.some(({ turn }) => turn === item.turn);
}
