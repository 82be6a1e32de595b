import { writeJson } from "@/lib/json/write";
import { contentOf } from "@/lib/session/result-content";
import type { ResultContent, UserTurn } from "@/lib/session/types";
import {
  type CallPart,
  imagesIn,
  joinedText,
  type Message,
  type MessagePart,
  type ResultPart,
} from "@/lib/wire/transcript/message";
import { pairResults } from "@/lib/wire/transcript/pairing";
import type { Transcript } from "@/lib/wire/transcript/transcript";

/** A call, by the position of its item in the history and its own among that item's calls. */
export interface CallPlace {
  item: number;
  index: number;
}

export type Piece =
  | ({ kind: "user" } & Pick<UserTurn, "text" | "images" | "otherParts" | "role">)
  | { kind: "result"; content: ResultContent; call: CallPlace };

/** A turn of the model, which can be several items, or one item from the client, which can be several turns. */
export type Step = { items: string[] } & (
  | { kind: "assistant"; callCounts: number[] }
  | { kind: "client"; pieces: Piece[] }
);

export function stepsOf({ messages, leadCount }: Transcript, isTranslated: boolean): Step[] {
  const pairs = pairResults(messages);
  const places = new Map<CallPart | undefined, CallPlace>();
  const steps: Step[] = [];
  messages.slice(leadCount).forEach((message, item) => {
    const { role, parts, source } = message;
    if (role !== "assistant") {
      // A translation marks a failed result with a flag that the format does not have.
      const isMarked = isTranslated && source.at("is_error") !== undefined;
      const text = isMarked ? writeJson({ ...source.rawMembers, is_error: undefined }) : source.compact;
      const pieces = piecesOf(message, (result) => places.get(pairs.get(result)), isMarked);
      steps.push({ kind: "client", items: [text], pieces });
      return;
    }
    const calls = parts.filter((part): part is CallPart => part.kind === "call" && !part.providerExecuted);
    for (const [index, call] of calls.entries()) places.set(call, { item, index });
    const last = steps.at(-1);
    const step = last?.kind === "assistant" ? last : { kind: "assistant" as const, items: [], callCounts: [] };
    if (step !== last) steps.push(step);
    step.items.push(source.compact);
    step.callCounts.push(calls.length);
  });
  return steps;
}

function piecesOf(message: Message, callOf: (result: ResultPart) => CallPlace | undefined, isError: boolean): Piece[] {
  const pieces: Piece[] = [];
  let said: MessagePart[] = [];
  const flush = (): void => {
    if (said.length > 0) pieces.push(userPiece(message, said));
    said = [];
  };
  for (const part of message.parts) {
    if (part.kind !== "result") {
      said.push(part);
      continue;
    }
    flush();
    const call = callOf(part);
    const content = contentOf({ ...part, isError: part.isError || isError });
    pieces.push(call ? { kind: "result", content, call } : { kind: "user", role: "orphan", text: part.text });
  }
  flush();
  return pieces.length > 0 ? pieces : [userPiece(message, [])];
}

function userPiece({ role, source }: Message, parts: MessagePart[]): Piece {
  if (role === "other" || role === "tool") {
    return { kind: "user", role: (source.at("role") ?? source.at("type"))?.string ?? "unknown", text: source.compact };
  }
  const images = imagesIn(parts);
  const otherParts = parts.flatMap((part) =>
    part.kind === "text" || part.kind === "image" ? [] : [part.kind === "other" ? part.type : part.kind],
  );
  return {
    kind: "user",
    text: joinedText(parts),
    ...(images.length > 0 && { images }),
    ...(otherParts.length > 0 && { otherParts }),
    ...(role === "system" && { role }),
  };
}
