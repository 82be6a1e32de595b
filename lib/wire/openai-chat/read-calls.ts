import type { JsonPath } from "@/lib/json/source";
import { asObject, asString, dictionary, type JsonObject, tryParse } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import { exactText, type Frame, GrowingText, mergeFields, type Notes, type TracedPart } from "../assembler";

interface OpenCall {
  id?: string;
  name: string;
  argumentsText: GrowingText;
  otherFields: JsonObject;
  frame: number;
  /** The server sends the name again with each piece. */
  repeatsName?: boolean;
}

const OWN_FIELDS = new Set(["index", "id", "function"]);

/** A call of a custom tool, whose input is free text. */
const isCustom = ({ name, otherFields }: OpenCall): boolean => name === "" && otherFields.type === "custom";

/** Sorts `tool_calls` deltas into calls. Servers omit and reuse both `index` and `id`, so neither is trusted alone. */
export class ChatCalls {
  private readonly calls: OpenCall[] = [];
  private readonly byIndex = new Map<unknown, OpenCall>();

  constructor(private readonly notes: Notes) {}

  add(delta: JsonObject, frame: Frame, path: () => JsonPath): void {
    const { name, arguments: given } = asObject(delta.function);
    const isText = typeof given === "string" || given === undefined || given === null;
    const piece = isText ? (given ?? "") : exactText(frame, [...path(), "function", "arguments"]);
    const continued = frame.isEvent ? this.continuedCall(delta, asString(name), piece) : undefined;
    const call = continued ?? this.open(delta.index, frame);
    if (delta.id !== undefined) this.addId(call, delta.id, frame);
    if (name) this.addName(call, name, frame);
    if (!isText) this.notes.oddity("object-arguments", frame, call.name);
    if (continued && typeof delta.index !== "number") this.notes.oddity("missing-index", frame);
    call.argumentsText.add(piece, frame);
    mergeFields(call.otherFields, delta, OWN_FIELDS);
  }

  parts(): TracedPart[] {
    return this.calls.map((call): TracedPart => {
      const { id, name, argumentsText, otherFields, frame } = call;
      if (isCustom(call)) return { part: { kind: "other", type: "custom", json: writeJson({ id, ...otherFields }) } };
      return { part: { kind: "call", id, name, argumentsText: argumentsText.text }, trace: argumentsText.trace, frame };
    });
  }

  assembled(): JsonObject[] {
    return this.calls.map((call) => ({
      id: call.id,
      ...call.otherFields,
      function: isCustom(call) ? undefined : { name: call.name, arguments: call.argumentsText },
    }));
  }

  private addId(call: OpenCall, id: unknown, frame: Frame): void {
    if (typeof id !== "string") return;
    if (!call.id) call.id = id;
    else if (id && id !== call.id) this.notes.oddity("changed-id", frame, call.name);
  }

  private addName(call: OpenCall, name: unknown, frame: Frame): void {
    if (name === call.name) {
      call.repeatsName = true;
      this.notes.oddity("repeated-name", frame, call.name);
    } else if (typeof name === "string") call.name += name;
  }

  private open(index: unknown, frame: Frame): OpenCall {
    if (frame.isEvent) this.notes.newIndex(index, this.byIndex, this.calls.length, frame);
    const argumentsText = new GrowingText();
    const call: OpenCall = { name: "", argumentsText, otherFields: dictionary(), frame: frame.position };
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
