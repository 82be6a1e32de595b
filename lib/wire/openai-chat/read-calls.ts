import type { JsonPath } from "@/lib/json/source";
import { asObject, asString, dictionary, type JsonObject, tryParse } from "@/lib/json/value";
import { exactText, type Frame, GrowingText, mergeFields, type TracedPart } from "../assembler";

interface OpenCall {
  id?: string;
  name: string;
  argumentsText: GrowingText;
  otherFields: JsonObject;
  /** The server sends the name again with each piece. */
  repeatsName?: boolean;
}

const OWN_FIELDS = new Set(["index", "id", "function"]);

/** Sorts `tool_calls` deltas into calls. Servers omit and reuse both `index` and `id`, so neither is trusted alone. */
export class ChatCalls {
  private readonly calls: OpenCall[] = [];
  private readonly byIndex = new Map<unknown, OpenCall>();

  add(delta: JsonObject, frame: Frame, path: () => JsonPath): void {
    const { name, arguments: given } = asObject(delta.function);
    const isText = typeof given === "string" || given === undefined || given === null;
    const piece = isText ? (given ?? "") : exactText(frame, [...path(), "function", "arguments"]);
    const continued = frame.isEvent ? this.continuedCall(delta, asString(name), piece) : undefined;
    const call = continued ?? this.open(delta.index);
    if (!call.id && typeof delta.id === "string") call.id = delta.id;
    if (name && name === call.name) call.repeatsName = true;
    if (typeof name === "string" && name !== call.name) call.name += name;
    call.argumentsText.add(piece, frame);
    mergeFields(call.otherFields, delta, OWN_FIELDS);
  }

  parts(): TracedPart[] {
    return this.calls.map(({ id, name, argumentsText }) => ({
      part: { kind: "call", id, name, argumentsText: argumentsText.text },
      trace: argumentsText.trace,
    }));
  }

  assembled(): JsonObject[] {
    return this.calls.map(({ id, name, argumentsText, otherFields }) => ({
      id,
      ...otherFields,
      function: { name, arguments: argumentsText },
    }));
  }

  private open(index: unknown): OpenCall {
    const call: OpenCall = { name: "", argumentsText: new GrowingText(), otherFields: dictionary() };
    this.calls.push(call);
    this.byIndex.set(index, call);
    return call;
  }

  private continuedCall({ index, id }: JsonObject, name: string | undefined, piece: string): OpenCall | undefined {
    let call = typeof index === "number" ? this.byIndex.get(index) : this.calls.at(-1);
    if (call && id && call.id && id !== call.id) {
      const sameId = this.calls.findLast((earlier) => earlier.id === id);
      if (!sameId && name) return undefined;
      call = sameId ?? call;
    }
    return call && name && startsAnother(call, id, name, piece) ? undefined : call;
  }
}

/** For a named delta in the slot of an open call: is it a second call, or a server that repeats the name? */
function startsAnother(open: OpenCall, id: unknown, name: string, piece: string): boolean {
  const { text } = open.argumentsText;
  if (open.name === "" || text === "") return false;
  if (name !== open.name) return true;
  const couldBegin = piece === "" ? !id && !open.repeatsName : piece.trimStart().startsWith("{");
  return couldBegin && text.trimEnd().endsWith("}") && tryParse(text) !== undefined;
}
