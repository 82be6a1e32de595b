import { asArray, asNumber, asObject, asString, dictionary, isObject, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import {
  type Assembler,
  type Frame,
  grow,
  grown,
  mergeFields,
  type Notes,
  type TracedPart,
  textPart,
} from "../assembler";
import type { Usage } from "../reading";
import { reportedCost } from "../reported-cost";
import { ChatCalls } from "./read-calls";

const PER_CHUNK_FIELDS = new Set(["choices", "obfuscation"]);
const PER_CHUNK_CHOICE_FIELDS = new Set(["delta", "message", "logprobs"]);
const TEXT_FIELDS = new Set(["content", "reasoning", "reasoning_content", "refusal"]);
const DETAIL_TEXT_FIELDS = new Set(["text", "summary"]);

class Choice {
  readonly fields = dictionary();
  readonly message = dictionary();
  readonly calls: ChatCalls;
  readonly reasoningDetails: JsonObject[] = [];
  /** Mistral's reasoning models send content as a list of `thinking` and `text` chunks. */
  readonly thinking = dictionary();
  readonly logprobs: unknown[] = [];

  private hasFinished = false;

  constructor(private readonly notes: Notes) {
    this.calls = new ChatCalls(notes);
  }

  add(choice: JsonObject, position: number, frame: Frame): void {
    mergeFields(this.fields, choice, PER_CHUNK_CHOICE_FIELDS);
    if (isObject(choice.logprobs)) for (const token of asArray(choice.logprobs.content)) this.logprobs.push(token);
    const container = isObject(choice.delta) ? "delta" : "message";
    const delta = asObject(choice[container]);
    for (const key in delta) {
      const value = delta[key];
      if (key === "tool_calls") {
        asArray(value).forEach((call, index) => {
          if (!isObject(call)) return;
          if (this.hasFinished) this.notes.oddity("call-after-finish", frame);
          this.calls.add(call, frame, () => ["choices", position, container, key, index]);
        });
      } else if (key === "reasoning_details") this.addReasoningDetails(asArray(value), frame);
      else if (key === "content" && Array.isArray(value)) this.addContentChunks(value, frame);
      else if (TEXT_FIELDS.has(key) && typeof value === "string") grow(this.message, key, value, frame);
      else if (value !== null || !(key in this.message)) this.message[key] = value;
    }
    if (choice.finish_reason) {
      this.hasFinished = true;
      this.notes.finishFrame ??= frame.position;
    }
  }

  parts(): TracedPart[] {
    const { message, reasoningDetails } = this;
    const spellings = [message.reasoning_content, message.reasoning, this.thinking.text];
    const fromDetails = reasoningDetails.map((detail) => detail.text ?? detail.summary);
    const reasoning = [...spellings, ...fromDetails].find((text) => grown(text).text !== "");
    const signed = reasoningDetails.some((detail) => detail.signature || detail.data);
    const others = ["function_call", "audio", "images"].filter((field) => message[field]);
    return [
      ...textPart("reasoning", reasoning, signed),
      ...textPart("text", message.content),
      ...textPart("refusal", message.refusal),
      ...this.calls.parts(),
      ...others.map((type): TracedPart => ({ part: { kind: "other", type, json: writeJson(message[type]) } })),
    ];
  }

  assembled(): JsonObject {
    const message: JsonObject = { role: "assistant", content: null, ...this.message };
    if (this.thinking.text) {
      const thinking = { type: "thinking", thinking: [{ type: "text", text: this.thinking.text }] };
      message.content = grown(message.content).text ? [thinking, { type: "text", text: message.content }] : [thinking];
    }
    if (this.reasoningDetails.length > 0) message.reasoning_details = this.reasoningDetails;
    const calls = this.calls.assembled();
    if (calls.length > 0) message.tool_calls = calls;
    const logprobs = this.logprobs.length > 0 ? { content: this.logprobs } : undefined;
    return { index: this.fields.index, message, logprobs, ...this.fields };
  }

  private addContentChunks(chunks: unknown[], frame: Frame): void {
    for (const chunk of chunks.map(asObject)) {
      grow(this.message, "content", chunk.text, frame);
      for (const thought of asArray(chunk.thinking)) grow(this.thinking, "text", asObject(thought).text, frame);
    }
  }

  /** OpenRouter streams each detail in pieces, and wants it back whole. */
  private addReasoningDetails(pieces: unknown[], frame: Frame): void {
    for (const piece of pieces.filter(isObject)) {
      let detail = this.reasoningDetails.at(-1);
      const continues = frame.isEvent && detail?.type === piece.type && detail?.index === piece.index && !piece.data;
      if (!detail || !continues) {
        detail = dictionary();
        this.reasoningDetails.push(detail);
      }
      mergeFields(detail, piece, DETAIL_TEXT_FIELDS);
      for (const field of DETAIL_TEXT_FIELDS) grow(detail, field, piece[field], frame);
    }
  }
}

export class ChatAssembler implements Assembler {
  readonly ended = false;
  private readonly fields = dictionary();
  private readonly choices = new Map<number, Choice>();

  constructor(private readonly notes: Notes) {}

  add(data: JsonObject, frame: Frame): void {
    mergeFields(this.fields, data, PER_CHUNK_FIELDS);
    asArray(data.choices).forEach((choice, position) => {
      if (!isObject(choice)) return;
      const index = asNumber(choice.index) ?? position;
      if (!this.choices.has(index)) this.choices.set(index, new Choice(this.notes));
      this.choices.get(index)?.add(choice, position, frame);
    });
  }

  /** The conversation follows the first choice. Others show in the assembled response. */
  private get first(): Choice | undefined {
    return this.choices.get(0) ?? this.choices.values().next().value;
  }

  get finishReason(): string | undefined {
    return asString(this.first?.fields.finish_reason) || undefined;
  }

  get usage(): Usage | undefined {
    const usage = this.fields.usage ?? asObject(this.fields.x_groq).usage;
    if (!isObject(usage)) return undefined;
    return {
      input: asNumber(usage.prompt_tokens),
      output: asNumber(usage.completion_tokens),
      cached: asNumber(asObject(usage.prompt_tokens_details).cached_tokens ?? usage.prompt_cache_hit_tokens),
      reasoning: asNumber(asObject(usage.completion_tokens_details).reasoning_tokens),
      cost: reportedCost(usage),
    };
  }

  parts(): TracedPart[] {
    return this.first?.parts() ?? [];
  }

  assembled(): JsonObject {
    const { usage, ...fields } = this.fields;
    if (fields.object === "chat.completion.chunk") fields.object = "chat.completion";
    return { ...fields, choices: [...this.choices.values()].map((choice) => choice.assembled()), usage };
  }
}
