import { type JsonSource, parseStrict } from "@/lib/json/source";
import type { TextCalling } from "@/lib/session/calling";
import type { WireId } from "@/lib/session/types";
import { definitionFrom } from "@/lib/wire/tool-definition";
import { type CallPart, type Message, type ResultPart, stringIn } from "@/lib/wire/transcript/message";
import { pairResults } from "@/lib/wire/transcript/pairing";
import { readTranscript, type Transcript } from "@/lib/wire/transcript/transcript";
import { joined } from "./jinja/traced-text";
import { fromJson, list, record, type Text, text, type Value } from "./jinja/values";
import type { Source } from "./origins";
import { stretchesOf } from "./text-stretches";

export interface PromptRequest {
  wire: WireId;
  body: string;
  /** How its messages hold tools, calls and results, if they do. It affects only their origins. */
  calling?: TextCalling;
}

/** A request in the one shape that templates are written for, whatever its format. */
export interface Chat {
  messages: Value[];
  tools: Value[];
  /** Every definition, message, call and result that has something to show. */
  sources: Source[];
  /** Calls whose arguments are not JSON, and so go to the template as a string. */
  malformedCalls: number;
  /** The kinds of things in the request that are not text, such as `image`. */
  notText: string[];
  /** From `chat_template_kwargs`, which llama.cpp and vLLM hand to the template. */
  extraVariables: Record<string, Value>;
}

export function readChat({ wire, body, calling }: PromptRequest): Chat {
  const { source, problem } = parseStrict(body);
  if (!source) throw new Error(`The request is not JSON, so no template would get it: ${problem.message}.`);
  const extra = source.at("chat_template_kwargs")?.members ?? [];
  const extraVariables = Object.fromEntries(extra.map(([name, value]) => [name, fromJson(value, undefined)]));
  return { ...new ChatReader(readTranscript(wire, source), calling).read(), extraVariables };
}

class ChatReader {
  private readonly sources: Source[] = [];
  private readonly notText = new Set<string>();
  private readonly callOf: Map<ResultPart, CallPart>;
  private malformedCalls = 0;

  constructor(
    private readonly transcript: Transcript,
    private readonly calling: TextCalling | undefined,
  ) {
    this.callOf = pairResults(transcript.messages);
  }

  read(): Omit<Chat, "extraVariables"> {
    const { system, leadCount, wire, builtInTools } = this.transcript;
    const history = this.transcript.messages.slice(leadCount);
    const turns = wire === "openai-responses" ? withTurnsJoined(history) : history;
    const opening = system === "" ? [] : [record({ role: text("system"), content: this.content("system", system) })];
    const messages = [...opening, ...turns.flatMap((turn) => this.messagesOf(turn))];
    const tools = (this.transcript.tools ?? []).map(({ source }) => this.tool(source));
    if (builtInTools.length > 0) this.notText.add("built-in tool");
    return { messages, tools, sources: this.sources, malformedCalls: this.malformedCalls, notText: [...this.notText] };
  }

  private source(origin: Source["origin"]): Source {
    const source = { origin };
    this.sources.push(source);
    return source;
  }

  private text(content: string, origin: Source["origin"]): Text {
    return text(content, content.trim() === "" ? { origin } : this.source(origin));
  }

  private content(role: string, content: string): Text {
    return joined(stretchesOf(role, content, this.calling).map(({ text, origin }) => this.text(text, origin)));
  }

  /** One in the Chat shape goes as it was written, and so does one that cannot be read. */
  private tool(json: JsonSource): Value {
    const source = this.source("tools");
    const definition = json.at("function") ? undefined : definitionFrom(json).definition;
    if (!definition) return fromJson(json, source);
    const { name, description, parameters } = definition;
    const schema = parameters === undefined ? undefined : parseStrict(parameters).source;
    const fields = {
      name: text(name, source),
      description: description === undefined ? undefined : text(description, source),
      parameters: schema && fromJson(schema, source),
    };
    return record({ type: text("function", source), function: record(fields, source) }, source);
  }

  /** Each result is a message of its own, ahead of what the user wrote beside it. */
  private messagesOf(message: Message): Value[] {
    const results: Value[] = [];
    const calls: Value[] = [];
    const texts: string[] = [];
    const thoughts: string[] = [];
    for (const part of message.parts) {
      if (part.kind === "result") results.push(this.result(part));
      else if (part.kind === "call") calls.push(this.call(part));
      else if (part.kind === "text") texts.push(part.text);
      else if (part.kind === "reasoning") thoughts.push(part.text);
      else this.notText.add(part.kind === "image" ? "image" : part.type);
    }
    const role = message.role === "other" ? stringIn(message, "role") : message.role;
    if (role === undefined || (results.length > 0 && texts.length + calls.length === 0)) return results;
    const reasoning = thoughts.filter(Boolean).join("\n");
    // Most templates drop old reasoning by design, so it is not counted among the sources.
    const thinking = reasoning === "" ? undefined : text(reasoning, { origin: "messages" });
    const own = record({
      role: text(role),
      // Servers give a template an empty string for null, on which many would fail.
      content: this.content(role, texts.join("\n")),
      thinking,
      reasoning_content: thinking,
      tool_calls: calls.length > 0 ? list(calls) : undefined,
    });
    return [...results, own];
  }

  private call({ id, name, argumentsText }: CallPart): Value {
    const source = this.source("calls");
    const parsed = parseStrict(argumentsText.trim() === "" ? "{}" : argumentsText).source;
    if (!parsed) this.malformedCalls++;
    const fields = {
      name: text(name, source),
      arguments: parsed ? fromJson(parsed, source) : text(argumentsText, source),
    };
    const identity = id === undefined ? undefined : text(id, source);
    return record({ id: identity, type: text("function", source), function: record(fields, source) }, source);
  }

  private result(part: ResultPart): Value {
    if (part.images) this.notText.add("image");
    const name = part.name ?? this.callOf.get(part)?.name;
    const label: Source = { origin: "results" };
    return record({
      role: text("tool"),
      tool_call_id: part.id === undefined ? undefined : text(part.id, label),
      name: name === undefined ? undefined : text(name, label),
      content: this.text(part.text, "results"),
    });
  }
}

/** In Responses, the text and each call of one turn are separate items. */
function withTurnsJoined(items: Message[]): Message[] {
  const turns: Message[] = [];
  for (const item of items) {
    const last = turns.at(-1);
    if (last?.role === "assistant" && item.role === "assistant") last.parts.push(...item.parts);
    else turns.push({ ...item, parts: [...item.parts] });
  }
  return turns;
}
