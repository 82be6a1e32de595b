import type { ConversationItem } from "@/lib/rules/verdict";
import { branchTo } from "@/lib/session/tree";
import type { ResultTurn, Session, Turn } from "@/lib/session/types";
import { spokenText } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { readingOf } from "@/lib/wire/turn-reading";
import { type PlacedCall, placedCalls } from "./next-action";
import { toolsOffered } from "./verdicts";

interface Conversation {
  items: ConversationItem[];
  /** By their position among the items. */
  calls: Map<number, PlacedCall & { result?: ResultTurn }>;
}

/** The visible branch, as the rules read it. */
export function conversationOf({ turns, head, texts, system }: Session): Conversation {
  const branch = branchTo(turns, head);
  const systemOf = (turn: Turn): string | undefined => {
    if (turn.kind === "model") return texts[turn.setup.system];
    return turn.kind === "imported" ? system : undefined;
  };
  const systems = new Set(branch.flatMap((turn) => systemOf(turn) ?? []));
  const items = [...systems].map((text): ConversationItem => ({ kind: "user", text }));
  const calls: Conversation["calls"] = new Map();
  const positions = new Map<number, number[]>();
  for (const turn of branch) {
    if (turn.kind === "user") items.push({ kind: "user", text: turn.text });
    else if (turn.kind === "result") {
      const position = positions.get(turn.call.turn)?.[turn.call.index] ?? -1;
      const answered = calls.get(position);
      if (!answered) continue;
      answered.result = turn;
      items.push({ kind: "result", call: position, text: turn.text, isError: turn.isError });
    } else {
      items.push({ kind: "assistant", text: spokenText(readingOf(turn)) });
      const addCall = (placed: PlacedCall): number => {
        const { name } = placed.call;
        const { parameters, description } = toolsOffered(texts, turn).get(name) ?? {};
        calls.set(items.length, placed);
        return (
          items.push({ kind: "call", name, argumentsText: argumentsString(placed.call), parameters, description }) - 1
        );
      };
      positions.set(turn.id, placedCalls(turn).map(addCall));
    }
  }
  return { items, calls };
}
