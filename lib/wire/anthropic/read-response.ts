import { parseWithinLimit } from "@/lib/json/depth";
import type { JsonPath } from "@/lib/json/source";
import { asArray, asNumber, asObject, asString, dictionary, isObject, type JsonObject } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import {
  type Assembler,
  exactText,
  type Frame,
  GrowingText,
  grow,
  grown,
  mergeFields,
  type Notes,
  type TracedPart,
  textPart,
} from "../assembler";
import type { Usage } from "../reading";

const MERGED_APART = new Set(["content", "usage"]);
const TEXT_FIELDS = ["text", "thinking", "signature"];

const isCall = (block: JsonObject): boolean => asString(block.type)?.endsWith("tool_use") ?? false;

export class AnthropicAssembler implements Assembler {
  ended = false;
  private readonly message = dictionary();
  private readonly counts = dictionary();
  private readonly blocks: JsonObject[] = [];
  private readonly byIndex = new Map<unknown, JsonObject>();
  private readonly startFrames = new Map<JsonObject, number>();

  constructor(private readonly notes: Notes) {}

  add(data: JsonObject, frame: Frame): void {
    switch (data.type) {
      case "content_block_delta":
        this.addDelta(data.index, asObject(data.delta), frame);
        break;
      case "content_block_start":
        this.notes.newIndex(data.index, this.byIndex, this.blocks.length, frame);
        this.open(data.index, asObject(data.content_block), frame, ["content_block"]);
        break;
      case "message_start":
        this.addMessage(asObject(data.message), frame, ["message"]);
        break;
      case "message_delta":
        mergeFields(this.message, asObject(data.delta), MERGED_APART);
        mergeFields(this.counts, asObject(data.usage));
        if (this.message.stop_reason) this.notes.finishFrame ??= frame.position;
        break;
      case "message_stop":
        this.ended = true;
        break;
      case "error":
        this.message.error = data.error;
        break;
      default:
        if (!frame.isEvent) this.addMessage(data, frame, []);
    }
  }

  get finishReason(): string | undefined {
    return asString(this.message.stop_reason);
  }

  get usage(): Usage | undefined {
    const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = this.counts;
    const uncached = asNumber(input_tokens);
    const output = asNumber(output_tokens);
    if (uncached === undefined && output === undefined) return undefined;
    const cached = asNumber(cache_read_input_tokens);
    const fromCache = (cached ?? 0) + (asNumber(cache_creation_input_tokens) ?? 0);
    return { input: uncached === undefined ? undefined : uncached + fromCache, output, cached };
  }

  parts(): TracedPart[] {
    return this.blocks.flatMap((block): TracedPart[] => {
      if (block.type === "text") return textPart("text", block.text);
      if (block.type === "thinking") return textPart("reasoning", block.thinking, grown(block.signature).text !== "");
      if (block.type === "redacted_thinking") return textPart("reasoning", undefined, true);
      if (!isCall(block))
        return [{ part: { kind: "other", type: asString(block.type) ?? "", json: writeJson(block) } }];
      const { text, trace } = grown(block.input);
      const call = { id: asString(block.id), name: asString(block.name) ?? "", argumentsText: text };
      const providerExecuted = block.type !== "tool_use" || undefined;
      const frame = this.startFrames.get(block);
      return [{ part: { kind: "call", ...call, emptyMeansNoArguments: true, providerExecuted }, trace, frame }];
    });
  }

  assembled(): JsonObject {
    return { ...this.message, content: this.blocks.map(assembledBlock), usage: this.counts };
  }

  private addMessage(message: JsonObject, frame: Frame, path: JsonPath): void {
    mergeFields(this.message, message, MERGED_APART);
    mergeFields(this.counts, asObject(message.usage));
    asArray(message.content).forEach((block, index) => {
      if (isObject(block)) this.open(index, block, frame, [...path, "content", index]);
    });
  }

  private open(index: unknown, given: JsonObject, frame: Frame, path: JsonPath): JsonObject {
    const { partial_json: brokenInput, ...block } = given;
    for (const field of TEXT_FIELDS) grow(block, field, block[field], frame);
    if (isCall(block)) {
      const input = exactText(frame, [...path, "input"]);
      const isPlaceholder = frame.isEvent && isObject(block.input) && Object.keys(block.input).length === 0;
      block.input = GrowingText.of(asString(brokenInput) ?? (isPlaceholder ? "" : input), frame);
    }
    this.blocks.push(block);
    this.byIndex.set(index, block);
    this.startFrames.set(block, frame.position);
    return block;
  }

  private addDelta(index: unknown, delta: JsonObject, frame: Frame): void {
    const block = this.byIndex.get(index) ?? this.blockWithoutStart(index, delta, frame);
    if (delta.type === "input_json_delta") this.addInput(block, delta.partial_json, frame);
    else if (delta.type === "citations_delta") block.citations = [...asArray(block.citations), delta.citation];
    else for (const field in delta) if (field !== "type") grow(block, field, delta[field], frame);
  }

  private addInput(block: JsonObject, piece: unknown, frame: Frame): void {
    if (isObject(piece)) this.notes.oddity("object-arguments", frame, asString(block.name));
    grow(block, "input", isObject(piece) ? exactText(frame, ["delta", "partial_json"]) : piece, frame);
  }

  private blockWithoutStart(index: unknown, delta: JsonObject, frame: Frame): JsonObject {
    const type = blockTypeOf(delta);
    const last = this.blocks.at(-1);
    if (typeof index !== "number" && last?.type === type) {
      this.notes.oddity("missing-index", frame);
      return last;
    }
    if (type === "tool_use") this.notes.oddity("unopened-call", frame);
    return this.open(index, { type }, frame, []);
  }
}

/** For a delta whose block never started. */
function blockTypeOf({ type }: JsonObject): string {
  if (type === "input_json_delta") return "tool_use";
  return type === "thinking_delta" || type === "signature_delta" ? "thinking" : "text";
}

/** `input` can only hold an object, so other argument text is kept beside it, under the name it streamed by. */
function assembledBlock(block: JsonObject): JsonObject {
  if (!isCall(block)) return block;
  const { text } = grown(block.input);
  if (isObject(parseWithinLimit(text))) return { ...block, input: new RawJson(text) };
  return { ...block, input: {}, partial_json: text || undefined };
}
