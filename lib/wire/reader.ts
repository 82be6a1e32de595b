import { isTooDeep } from "@/lib/json/depth";
import { parseStrict } from "@/lib/json/source";
import { isObject, tryParse } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import type { TextCalling } from "@/lib/session/calling";
import type { WireId } from "@/lib/session/types";
import { AnthropicAssembler } from "./anthropic/read-response";
import { type Assembler, type Frame, Notes, type TracedPart } from "./assembler";
import { frameContent, splitFrames } from "./frames";
import { GeminiAssembler } from "./gemini/read-response";
import { ChatAssembler } from "./openai-chat/read-response";
import { RepeatedHead } from "./openai-chat/repeated-head";
import { ResponsesAssembler } from "./openai-responses/read-response";
import { readProviderError } from "./provider-error";
import type { ProviderError, Reading, Trace } from "./reading";
import { TextCallReader } from "./text-calls/text-call-reader";

const ASSEMBLERS: Record<WireId, new (notes: Notes) => Assembler> = {
  "openai-chat": ChatAssembler,
  "openai-responses": ResponsesAssembler,
  anthropic: AnthropicAssembler,
  gemini: GeminiAssembler,
};

const LONGEST_EXCERPT = 200;

/** Reads a response frame by frame. It repairs nothing and never throws. */
export class ResponseReader {
  private readonly assembler: Assembler;
  private readonly notes = new Notes();
  private readonly needsEventNames: boolean;
  private readonly unreadFrames: number[] = [];
  private readonly repeatedHead: RepeatedHead | undefined;
  private readonly textCalls: TextCallReader | undefined;
  private error: ProviderError | undefined;
  private wholeBody: string | undefined;
  private sawDone = false;
  private frameCount = 0;

  constructor(wire: WireId, calling?: TextCalling) {
    this.textCalls = calling && new TextCallReader(calling);
    this.assembler = new ASSEMBLERS[wire](this.notes);
    this.needsEventNames = wire === "anthropic";
    this.repeatedHead = wire === "openai-chat" ? new RepeatedHead() : undefined;
  }

  add(frameText: string): void {
    const position = this.frameCount++;
    const { data: json, event, isEvent } = frameContent(frameText);
    if (!json) return;
    const data = isTooDeep(json) ? undefined : tryParse(this.repeatedHead?.strip(json) ?? json);
    if (data === undefined) this.repeatedHead?.forget();
    if (isObject(data)) {
      if (!isEvent && position === 0) this.wholeBody = json;
      if (this.needsEventNames && isEvent && !event) this.notes.oddity("unnamed-event", { position });
      this.addData(data, { position, json, isEvent }, event);
    } else if (Array.isArray(data) && !isEvent) {
      // Without `alt=sse`, Gemini streams one array of responses.
      for (const { text } of parseStrict(json).source?.items ?? []) {
        const item = tryParse(text);
        if (isObject(item)) this.addData(item, { position, json: text, isEvent: true });
      }
    } else if (json.trim() === "[DONE]") this.sawDone = true;
    else this.addUnread(json.trim(), position);
  }

  /** What is known so far. `isOver` says that no more will come, whether or not the format's ending did. */
  reading(isOver = false): Reading {
    const { assembler, error, notes } = this;
    const parts = this.parts(isOver);
    return {
      parts: parts.map(({ part }) => part),
      finishReason: assembler.finishReason,
      usage: assembler.usage,
      error,
      ended: this.hasEnded(),
      unreadFrames: [...this.unreadFrames],
      assembled: this.wholeBody ?? writeJson(assembler.assembled()),
      partFrames: parts.map(({ frame }) => frame),
      finishFrame: notes.finishFrame,
      oddities: notes.oddities,
    };
  }

  /** In the order of the reading's parts. */
  traces(): (Trace | undefined)[] {
    return this.parts(false).map(({ trace }) => trace);
  }

  private hasEnded(): boolean {
    return this.sawDone || this.assembler.ended || this.wholeBody !== undefined;
  }

  private parts(isOver: boolean): TracedPart[] {
    const parts = this.assembler.parts();
    const isWhole = isOver || this.hasEnded() || this.assembler.finishReason !== undefined;
    return this.textCalls?.split(parts, isWhole) ?? parts;
  }

  private addUnread(text: string, position: number): void {
    this.unreadFrames.push(position);
    const beginsAsData = /^[{[]/.test(text) || "data:".startsWith(text) || "event:".startsWith(text);
    const fault = beginsAsData ? "broken-json" : "not-json";
    this.notes.oddity(isTooDeep(text) ? "too-deep" : fault, { position }, text.slice(0, LONGEST_EXCERPT));
  }

  private addData(data: Record<string, unknown>, frame: Frame, event?: string): void {
    this.error ??= readProviderError(data, frame.position, !frame.isEvent || event === "error");
    this.assembler.add(data, frame);
  }
}

export function readResponse(wire: WireId, body: string, calling?: TextCalling): Reading {
  const reader = new ResponseReader(wire, calling);
  for (const frame of splitFrames(body)) reader.add(frame);
  return reader.reading(true);
}
