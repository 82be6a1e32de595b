import { parseStrict } from "@/lib/json/source";
import type { WireId } from "@/lib/session/types";
import type { Call, Part } from "./reading";
import type { CallPart, MessagePart } from "./transcript/message";
import { MESSAGE_READERS } from "./transcript/transcript";

/** Without its place in a request, so that it can go to a worker. */
export function bareCall({ source, path, argumentsPath, ...call }: CallPart): Call {
  return call;
}

/** A model's turn in a request's history, read as a response would be. */
export function importedParts(wire: WireId, items: string[]): Part[] {
  return items.flatMap((item) => {
    const { source } = parseStrict(item);
    return source ? MESSAGE_READERS[wire]({ source, path: [] }).parts.flatMap(asPart) : [];
  });
}

function asPart(part: MessagePart): Part[] {
  switch (part.kind) {
    case "call":
      return [bareCall(part)];
    case "text":
      return part.text ? [{ kind: "text", text: part.text }] : [];
    case "reasoning":
      return part.text || part.signed ? [{ kind: "reasoning", text: part.text, signed: part.signed }] : [];
    default:
      return [{ kind: "other", type: part.kind === "other" ? part.type : part.kind, json: part.source.text }];
  }
}
