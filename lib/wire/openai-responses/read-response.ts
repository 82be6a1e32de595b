import { canonicalText } from "@/lib/json/canonical";
import type { JsonPath } from "@/lib/json/source";
import { asArray, asNumber, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import {
  type Assembler,
  exactText,
  type Frame,
  GrowingText,
  grow,
  grown,
  type Notes,
  type TracedPart,
  textPart,
} from "../assembler";
import type { Usage } from "../reading";
import { reportedCost } from "../reported-cost";

interface Slot {
  item: JsonObject;
  done: boolean;
  frame: number;
}

/** Where each kind of text delta lands in its item. */
const TEXT_DELTAS = new Map<unknown, { list: "content" | "summary"; type: string; field: string; owner: string }>([
  ["response.output_text.delta", { list: "content", type: "output_text", field: "text", owner: "message" }],
  ["response.refusal.delta", { list: "content", type: "refusal", field: "refusal", owner: "message" }],
  ["response.reasoning_text.delta", { list: "content", type: "reasoning_text", field: "text", owner: "reasoning" }],
  [
    "response.reasoning_summary_text.delta",
    { list: "summary", type: "summary_text", field: "text", owner: "reasoning" },
  ],
]);
const ENDINGS = new Set<unknown>(["response.completed", "response.incomplete", "response.failed"]);

export class ResponsesAssembler implements Assembler {
  ended = false;
  private response: JsonObject = {};
  private readonly slots: Slot[] = [];
  private readonly byIndexOrId = new Map<unknown, Slot>();

  constructor(private readonly notes: Notes) {}

  add(data: JsonObject, frame: Frame): void {
    const { type } = data;
    if (type === "response.function_call_arguments.delta") {
      const { item } = this.slotFor(data, "function_call", frame);
      grow(item, "arguments", asString(data.delta) ?? this.textOfArguments(data.delta, item, frame, ["delta"]), frame);
    } else if (type === "response.function_call_arguments.done") {
      const { item } = this.slotFor(data, "function_call", frame);
      item.arguments = this.settleArguments(item, data, frame, []);
    } else if (type === "response.output_item.added" || type === "response.output_item.done") {
      const item = asObject(data.item);
      const done = type === "response.output_item.done";
      if (!done) this.notes.newIndex(data.output_index, this.byIndexOrId, this.slots.length, frame);
      const known = done ? this.find(data.output_index, item) : undefined;
      this.fill(known ?? this.open(data.output_index, item, frame), item, done, frame, ["item"]);
    } else if (isObject(data.response)) {
      this.ended ||= ENDINGS.has(type);
      if (this.ended) this.notes.finishFrame ??= frame.position;
      this.addResponse(data.response, frame, ["response"]);
    } else if (!frame.isEvent) this.addResponse(data, frame, []);
    else if (type === "error") this.response = { ...this.response, error: data.error ?? data };
    else this.addTextDelta(data, frame);
  }

  get finishReason(): string | undefined {
    const status = asString(this.response.status);
    if (status === "in_progress" || status === "queued") return undefined;
    return asString(asObject(this.response.incomplete_details).reason) ?? status;
  }

  get usage(): Usage | undefined {
    const { usage } = this.response;
    if (!isObject(usage)) return undefined;
    return {
      input: asNumber(usage.input_tokens),
      output: asNumber(usage.output_tokens),
      cached: asNumber(asObject(usage.input_tokens_details).cached_tokens),
      reasoning: asNumber(asObject(usage.output_tokens_details).reasoning_tokens),
      cost: reportedCost(usage),
    };
  }

  parts(): TracedPart[] {
    return this.slots.flatMap(partsOf);
  }

  assembled(): JsonObject {
    return { ...this.response, output: this.slots.map(({ item }) => item) };
  }

  private addResponse(response: JsonObject, frame: Frame, path: JsonPath): void {
    this.response = response;
    asArray(response.output).forEach((item, index) => {
      if (!isObject(item)) return;
      const slot = (frame.isEvent ? this.slots[index] : undefined) ?? this.open(index, item, frame);
      if (!slot.done) this.fill(slot, item, this.ended, frame, [...path, "output", index]);
    });
  }

  private addTextDelta(data: JsonObject, frame: Frame): void {
    const target = TEXT_DELTAS.get(data.type);
    if (!target) return;
    const { item } = this.slotFor(data, target.owner, frame);
    const list = asArray(item[target.list]);
    item[target.list] = list;
    const position = Math.min(asNumber(data[`${target.list}_index`]) ?? 0, list.length);
    if (!isObject(list[position])) list[position] = { type: target.type };
    grow(asObject(list[position]), target.field, data.delta, frame);
  }

  private slotFor(event: JsonObject, type: string, frame: Frame): Slot {
    const item = { id: event.item_id, type };
    const known = this.find(event.output_index, item);
    if (!known && type === "function_call") this.notes.oddity("unopened-call", frame);
    return known ?? this.open(event.output_index, item, frame);
  }

  /** Some servers leave out the index, and some the id. */
  private find(index: unknown, { id, call_id, type }: JsonObject): Slot | undefined {
    const known = this.byIndexOrId.get(id ?? call_id) ?? this.byIndexOrId.get(index);
    return known ?? this.slots.findLast((slot) => !slot.done && slot.item.type === type);
  }

  private open(index: unknown, { id, call_id, type }: JsonObject, frame: Frame): Slot {
    const slot: Slot = { item: { id, type }, done: false, frame: frame.position };
    this.slots.push(slot);
    if (typeof index === "number") this.byIndexOrId.set(index, slot);
    const key = asString(id ?? call_id);
    if (key) this.byIndexOrId.set(key, slot);
    return slot;
  }

  /** Replaces a slot's item, which is the provider's last word, and keeps the trace of each text that agrees. */
  private fill(slot: Slot, given: JsonObject, done: boolean, frame: Frame, path: JsonPath): void {
    const item = { ...given };
    if (item.type === "function_call") item.arguments = this.settleArguments(slot.item, given, frame, path);
    settleTexts(slot.item, item, frame);
    slot.item = item;
    slot.done = done;
  }

  private settleArguments(before: JsonObject, given: JsonObject, frame: Frame, path: JsonPath): GrowingText {
    const text = this.textOfArguments(given.arguments, { ...before, ...given }, frame, [...path, "arguments"]);
    const streamed = grown(before.arguments).text;
    const differs = text !== "" && streamed !== "" && text !== streamed;
    if (differs && canonicalText(text) !== canonicalText(streamed)) {
      this.notes.oddity("changed-arguments", frame, asString(before.name));
    }
    return settled(before.arguments, text, frame);
  }

  private textOfArguments(value: unknown, call: JsonObject, frame: Frame, path: JsonPath): string {
    const text = asString(value ?? "");
    if (text === undefined) this.notes.oddity("object-arguments", frame, asString(call.name));
    return text ?? exactText(frame, path);
  }
}

function settleTexts(before: JsonObject, item: JsonObject, frame: Frame): void {
  for (const list of ["content", "summary"]) {
    asArray(item[list]).forEach((piece, position) => {
      const streamed = asObject(asArray(before[list])[position]);
      for (const field of ["text", "refusal"]) {
        if (!isObject(piece) || typeof piece[field] !== "string") continue;
        piece[field] = settled(streamed[field], piece[field], frame);
      }
    });
  }
}

function settled(streamed: unknown, text: string, frame: Frame): GrowingText {
  return text === "" || grown(streamed).text === text ? grown(streamed) : GrowingText.of(text, frame);
}

function partsOf({ item, frame }: Slot): TracedPart[] {
  const content = asArray(item.content).map(asObject);
  if (item.type === "message") {
    return content.flatMap((piece) => [...textPart("text", piece.text), ...textPart("refusal", piece.refusal)]);
  }
  if (item.type === "reasoning") {
    const signed = Boolean(item.encrypted_content);
    const pieces = [...asArray(item.summary).map(asObject), ...content];
    return (pieces.length > 0 ? pieces : [{}]).flatMap((piece: JsonObject) =>
      textPart("reasoning", piece.text, signed),
    );
  }
  if (item.type !== "function_call") {
    return [{ part: { kind: "other", type: asString(item.type) ?? "", json: writeJson(item) } }];
  }
  const { text, trace } = grown(item.arguments);
  const name = asString(item.name) ?? "";
  return [{ part: { kind: "call", id: asString(item.call_id), name, argumentsText: text }, trace, frame }];
}
