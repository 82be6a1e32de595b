import type { JsonPath } from "@/lib/json/source";
import { checkCall } from "@/lib/rules/check-call";
import { checkConversation } from "@/lib/rules/check-conversation";
import { checkHistory } from "@/lib/rules/check-history";
import { checkResult } from "@/lib/rules/check-result";
import type { Finding } from "@/lib/rules/finding";
import { placeOfError } from "@/lib/rules/provider/place-of-error";
import { checkTools } from "@/lib/rules/schema/check-tools";
import { checkResponse, explainsBrokenCall } from "@/lib/rules/stream/check-response";
import type { Target } from "@/lib/rules/target";
import { findLeakedCalls } from "@/lib/rules/text/leaked-calls";
import type { ConversationItem } from "@/lib/rules/verdict";
import { forcesCall } from "@/lib/session/settings";
import { splitFrames } from "@/lib/wire/frames";
import { bareCall } from "@/lib/wire/imported-parts";
import { readResponse } from "@/lib/wire/reader";
import { type Call, spokenText } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import { definitionFrom, type ToolDefinition } from "@/lib/wire/tool-definition";
import type { CallPart, Message, ResultPart } from "@/lib/wire/transcript/message";
import { pairResults } from "@/lib/wire/transcript/pairing";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import { settingsIn } from "@/lib/wire/transcript-settings";
import type { FoundRequest, FoundResponse } from "../recognise/found";
import { inString, placeIn, under } from "./places";
import type { ReportedCall, RequestFinding } from "./report";

type Where = Pick<RequestFinding, "path" | "item" | "call" | "isInResponse">;

/** Takes one exchange through every rule, in the order of its conversation. */
export class Examination {
  readonly calls: ReportedCall[] = [];
  readonly toolNames: string[];
  private readonly findings: RequestFinding[] = [];
  private readonly offered = new Map<string, ToolDefinition>();
  /** Undefined if the paste does not say. */
  private readonly offeredNames: string[] | undefined;
  private readonly schemas: Map<string, string>;
  private readonly conversation: ConversationItem[] = [];
  private readonly callPlaces = new Map<number, Where>();
  private readonly positions = new Map<CallPart, number>();

  constructor(
    private readonly transcript: Transcript | undefined,
    private readonly target: Target,
    /** Whether the logger left out something of the value at this path. */
    private readonly isCut: (path: JsonPath) => boolean,
  ) {
    const read = (tools: Transcript["tools"] = []): ToolDefinition[] =>
      tools.flatMap(({ source }) => definitionFrom(source).definition ?? []);
    const functions = read(transcript?.tools);
    this.toolNames = functions.map(({ name }) => name);
    // A list of tools with holes in it cannot judge a call.
    const isWhole = !["tools", "functions"].some((field) => transcript?.body.at(field) && isCut([field]));
    for (const tool of isWhole ? [...functions, ...read(transcript?.builtInTools)] : []) {
      if (!this.offered.has(tool.name)) this.offered.set(tool.name, tool);
    }
    this.offeredNames = this.offered.size > 0 ? [...this.offered.keys()] : undefined;
    this.schemas = new Map([...this.offered].map(([name, { parameters = "{}" }]) => [name, parameters]));
    this.conversation.push({ kind: "user", text: transcript?.system ?? "" });
  }

  examineRequest({ holds, isTranslated }: FoundRequest): void {
    const { transcript, target } = this;
    if (!transcript) return;
    const tools = transcript.tools ?? [];
    const isSent = holds === "request" && !isTranslated;
    // Chat's older `functions` has a shape of its own.
    const areSent = isSent && tools[0]?.path[0] !== "functions";
    for (const finding of checkTools({ tools: tools.map(({ source }) => source), target, isSent: areSent })) {
      const tool = finding.tool === undefined ? undefined : tools[finding.tool];
      const placed = tool ? under(tool.path, finding) : { ...finding, path: tools[0]?.path.slice(0, 1) };
      if (!tool || !this.isCut(placed.path?.slice(0, Math.max(tool.path.length, placed.path.length - 1)) ?? []))
        this.findings.push(placed);
    }
    for (const finding of historyFindings({
      transcript,
      target,
      isTranslated,
      mayEndOnCalls: !isSent,
      isCut: this.isCut([]),
    }))
      this.findings.push(finding);
    const pairs = pairResults(transcript.messages);
    transcript.messages.slice(transcript.leadCount).forEach((message, item) => {
      this.examineMessage(message, item, pairs);
    });
  }

  private examineMessage({ role, parts }: Message, item: number, pairs: Map<ResultPart, CallPart>): void {
    let index = 0;
    for (const part of parts) {
      if (part.kind === "text") {
        this.conversation.push({ kind: role === "assistant" ? role : "user", text: part.text });
        const leaks = role === "assistant" ? this.recoverCalls(part.text) : [];
        for (const finding of leaks) this.findings.push({ ...finding, path: part.path, item });
      } else if (part.kind === "call") {
        this.positions.set(part, this.conversation.length);
        const where = { path: part.argumentsPath, item, call: { index } };
        const found = this.examineCall(bareCall(part), where);
        const findings = this.isCut(part.path) ? [] : found;
        for (const finding of findings) this.findings.push(this.inArguments(part, finding, where));
        if (!part.providerExecuted) index++;
      } else if (part.kind === "result") this.examineResult(part, pairs.get(part), item);
    }
  }

  private examineCall(call: Call, where: Where): Finding[] {
    const { id, name, argumentsText, providerExecuted } = call;
    this.calls.push({ id, name, argumentsText, ...(providerExecuted && { providerExecuted }) });
    if (providerExecuted) return [];
    const tool = this.offered.get(name);
    const { parameters, description } = tool ?? {};
    this.callPlaces.set(this.conversation.length, where);
    this.conversation.push({ kind: "call", name, argumentsText: argumentsString(call), parameters, description });
    const { offeredNames } = this;
    const { findings } = checkCall({ call, tool: tool && { parameters }, offeredNames, coerces: false });
    // A faulty schema is reported once, on its tool.
    return findings.filter(({ rule }) => rule !== "arguments/unchecked");
  }

  /** Arguments in a string have no places of their own in the request. */
  private inArguments(call: CallPart, finding: Finding, where: Where & { call: { index: number } }): RequestFinding {
    const about = { item: where.item, call: { ...where.call, path: finding.path } };
    if (call.source.at(...call.argumentsPath.slice(call.path.length))?.type !== "string") {
      return { ...under(call.argumentsPath, finding), ...about };
    }
    return { ...finding, ...about, path: call.argumentsPath, fix: finding.fix && inString(call, finding.fix) };
  }

  private examineResult(result: ResultPart, call: CallPart | undefined, item: number): void {
    const { text, isError, path } = result;
    const position = call && this.positions.get(call);
    if (position === undefined) this.conversation.push({ kind: "user", text });
    else this.conversation.push({ kind: "result", call: position, text, isError });
    const outputSchema = call && this.offered.get(call.name)?.outputSchema;
    for (const finding of checkResult({ text, isError, outputSchema }).findings) {
      this.findings.push({ ...finding, path, item, fix: undefined });
    }
  }

  private recoverCalls(text: string): Finding[] {
    const { calls, findings } = findLeakedCalls(text, this.offeredNames, this.schemas);
    for (const { name, argumentsText } of calls) this.calls.push({ name, argumentsText, fromText: true });
    return findings;
  }

  examineResponse({ wire, text, status }: FoundResponse): void {
    const reading = readResponse(wire, text);
    const frameCount = splitFrames(text).length;
    const isForced = this.transcript && forcesCall(settingsIn(this.transcript));
    const findings = checkResponse({ wire, reading, frameCount, status, toolNames: this.offeredNames, isForced });
    const named = reading.error && this.transcript && placeOfError(reading.error, this.transcript);
    for (const finding of findings) {
      const place = finding.rule === "provider/error" && named ? placeIn(this.transcript, named) : { path: undefined };
      this.findings.push({ ...finding, ...place, isInResponse: true });
    }
    this.recoverCalls(spokenText(reading));
    const isCutOff = explainsBrokenCall(findings);
    let index = 0;
    for (const call of reading.parts.filter((part) => part.kind === "call")) {
      const where = { call: { index }, isInResponse: true } as const;
      for (const { path, fix, ...finding } of this.examineCall(call, where)) {
        if (isCutOff && BROKEN_OFF.has(finding.rule)) continue;
        this.findings.push({ ...finding, ...where, call: { index, path } });
      }
      if (!call.providerExecuted) index++;
    }
  }

  /** Adds what only the whole conversation shows. */
  conclude(): RequestFinding[] {
    const faulted = new Set(this.findings.map(({ item, call }) => JSON.stringify([item, call])));
    const isIncomplete = this.isCut([]);
    const hasStart = this.conversation.some((entry) => entry.kind === "user" && entry.text !== "");
    for (const { item: position, ...finding } of checkConversation(this.conversation)) {
      const where = this.callPlaces.get(position) ?? {};
      const call = { index: where.call?.index ?? 0, path: finding.path };
      const addsNothing = !hasStart || isIncomplete || faulted.has(JSON.stringify([where.item, call]));
      if (finding.severity !== "hint" || !addsNothing)
        this.findings.push({ ...finding, path: undefined, ...where, call });
    }
    const mistyped = new Set(
      this.findings.flatMap(({ rule, path }) => (rule === "history/arguments-type" ? [String(path)] : [])),
    );
    return this.findings.filter(({ rule, path }) => rule !== "arguments/double-encoded" || !mistyped.has(String(path)));
  }
}

const BROKEN_OFF = new Set(["arguments/truncated", "arguments/empty"]);

export function historyFindings(history: Parameters<typeof checkHistory>[0]): RequestFinding[] {
  return checkHistory(history).map((finding) => ({ ...finding, ...placeIn(history.transcript, finding.path ?? []) }));
}
