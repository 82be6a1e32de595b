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
import { PartialArgs } from "./partial-args";

const CANDIDATES = new Set(["candidates"]);
const GROWING_FIELDS = new Set(["content", "logprobsResult"]);

class Candidate {
  readonly fields = dictionary();
  readonly parts: JsonObject[] = [];
  readonly callFrames = new Map<unknown, number>();
  /** The call whose arguments are still coming by path. */
  private unfinished: { call: JsonObject; args: PartialArgs } | undefined;

  /** Each chunk lists only its own tokens. */
  private addLogprobs(result: JsonObject): void {
    this.fields.logprobsResult ??= dictionary();
    const whole = asObject(this.fields.logprobsResult);
    for (const [field, value] of Object.entries(result)) {
      const known = whole[field];
      if (Array.isArray(known)) for (const step of asArray(value)) known.push(step);
      else whole[field] = value;
    }
  }

  add(candidate: JsonObject, position: number, frame: Frame): void {
    mergeFields(this.fields, candidate, GROWING_FIELDS);
    if (isObject(candidate.logprobsResult)) this.addLogprobs(candidate.logprobsResult);
    asArray(asObject(candidate.content).parts).forEach((part, index) => {
      if (!isObject(part)) return;
      if (typeof part.text === "string") this.addText(part, frame);
      else if (isObject(part.functionCall)) {
        this.addCall(part, frame, ["candidates", position, "content", "parts", index, "functionCall"]);
      } else this.parts.push(part);
    });
  }

  /** A signature belongs to the part that it came with, so a signed part is never joined to another. */
  private addText(part: JsonObject, frame: Frame): void {
    const last = this.parts.at(-1);
    const isPlain = !part.thoughtSignature;
    if (isPlain && last?.text instanceof GrowingText && !last.thoughtSignature && last.thought === part.thought) {
      grow(last, "text", part.text, frame);
    } else if (part.text !== "" || !isPlain) {
      grow(part, "text", part.text, frame);
      this.parts.push(part);
    }
  }

  private addCall(part: JsonObject, frame: Frame, path: JsonPath): void {
    const { partialArgs, willContinue, ...call } = asObject(part.functionCall);
    if (!this.unfinished || call.name) {
      if (call.args !== undefined) call.args = GrowingText.of(exactText(frame, [...path, "args"]), frame);
      this.parts.push({ ...part, functionCall: call });
      this.callFrames.set(call, frame.position);
      this.unfinished = { call, args: new PartialArgs() };
    }
    const { call: open, args } = this.unfinished;
    asArray(partialArgs).forEach((given, index) => {
      const partial = asObject(given);
      const isNumber = typeof partial.numberValue === "number";
      const number = isNumber && new RawJson(exactText(frame, [...path, "partialArgs", index, "numberValue"]));
      args.add(partial, number || (partial.stringValue ?? partial.boolValue ?? null), frame.position);
      open.args = args;
    });
    if (!willContinue) this.unfinished = undefined;
  }
}

export class GeminiAssembler implements Assembler {
  private readonly fields = dictionary();
  private readonly candidates = new Map<number, Candidate>();

  constructor(private readonly notes: Notes) {}

  add(data: JsonObject, frame: Frame): void {
    mergeFields(this.fields, data, CANDIDATES);
    asArray(data.candidates).forEach((candidate, position) => {
      if (!isObject(candidate)) return;
      const index = asNumber(candidate.index) ?? position;
      if (!this.candidates.has(index)) this.candidates.set(index, new Candidate());
      this.candidates.get(index)?.add(candidate, position, frame);
      if (candidate.finishReason) this.notes.finishFrame ??= frame.position;
    });
  }

  get finishReason(): string | undefined {
    const blockReason = asObject(this.fields.promptFeedback).blockReason;
    return asString(this.candidates.get(0)?.fields.finishReason ?? blockReason);
  }

  /** The format has no closing event. */
  get ended(): boolean {
    return this.finishReason !== undefined;
  }

  get usage(): Usage | undefined {
    const usage = asObject(this.fields.usageMetadata);
    const input = asNumber(usage.promptTokenCount);
    if (input === undefined) return undefined;
    const reasoning = asNumber(usage.thoughtsTokenCount);
    const output = (asNumber(usage.candidatesTokenCount) ?? 0) + (reasoning ?? 0);
    return { input, output, reasoning, cached: asNumber(usage.cachedContentTokenCount) };
  }

  parts(): TracedPart[] {
    const first = this.candidates.get(0);
    if (!first) return [];
    return withTextsJoined(first.parts).flatMap((part) => partsOf(part, first.callFrames.get(part.functionCall)));
  }

  assembled(): JsonObject {
    const candidates = [...this.candidates.values()].map(({ parts, fields }) => ({
      content: { parts: parts.map(assembledPart), role: "model" },
      ...fields,
    }));
    return { candidates, ...this.fields };
  }
}

const argumentsOf = ({ args }: JsonObject): PartialArgs | GrowingText =>
  args instanceof PartialArgs ? args : grown(args);

function assembledPart(part: JsonObject): JsonObject {
  const call = part.functionCall;
  if (!isObject(call) || call.args === undefined) return part;
  return { ...part, functionCall: { ...call, args: new RawJson(argumentsOf(call).text) } };
}

/** A signature cuts a text in two wherever its frame began, also inside a word or a call that is written as text. */
function withTextsJoined(parts: JsonObject[]): JsonObject[] {
  const runs: [JsonObject, ...JsonObject[]][] = [];
  for (const part of parts) {
    const run = runs.at(-1);
    const areTexts = run?.[0].text instanceof GrowingText && part.text instanceof GrowingText;
    if (areTexts && run[0].thought === part.thought) run.push(part);
    else runs.push([part]);
  }
  return runs.map((run) =>
    run.length === 1 ? run[0] : { ...run[0], text: GrowingText.joined(run.map(({ text }) => grown(text))) },
  );
}

function partsOf(part: JsonObject, frame: number | undefined): TracedPart[] {
  if (part.text instanceof GrowingText) return textPart(part.thought ? "reasoning" : "text", part.text);
  const call = part.functionCall;
  if (!isObject(call)) return [{ part: { kind: "other", type: Object.keys(part)[0] ?? "", json: writeJson(part) } }];
  const named = { id: asString(call.id), name: asString(call.name) ?? "" };
  const args = argumentsOf(call);
  return [
    {
      part: { kind: "call", ...named, argumentsText: args.text, emptyMeansNoArguments: true },
      frame,
      // Worked out only when it is asked for, which a live stream never does.
      get trace() {
        return args.trace;
      },
    },
  ];
}
