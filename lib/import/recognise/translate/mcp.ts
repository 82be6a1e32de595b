import type { Draft } from "../draft";
import type { Pasted } from "../pasted";
import {
  asText,
  ChatMessage,
  chatCall,
  chatResult,
  chatTool,
  contentOf,
  imagePart,
  type Translation,
  textPart,
} from "./chat";

export function isMcpMessage(value: Pasted): boolean {
  return value.members.has("jsonrpc") || /^tools\/(call|list)$/.test(value.string("method") ?? "");
}

interface Asked {
  request: Pasted;
  /** The message that holds it, if it is a call. */
  turn?: ChatMessage;
}

/** Calls that were in flight together make one turn, with their results after it. */
export function fromMcp(traffic: Pasted[]): Translation {
  const turns: ChatMessage[] = [];
  const listing = new Listing();
  // Each side numbers its own requests, so an id can be waiting twice. The later is answered first.
  const waiting = new Map<string | undefined, Asked[]>();
  const openTurn = (origin: Pasted): ChatMessage => {
    turns.push(new ChatMessage(origin, "assistant"));
    return turns.at(-1) as ChatMessage;
  };

  for (const message of traffic) {
    const id = message.field("id")?.text;
    const method = message.string("method");
    if (method === undefined) {
      const asked = waiting.get(id)?.pop();
      const result = message.field("result");
      if (result?.field("tools")) listing.add(result.list("tools"), asked?.request);
      else if (asked?.turn) asked.turn.results.push(resultOf(message, listing.declaresOutput(asked.request)));
      else if (!asked && result?.field("content")?.type === "array")
        openTurn(message).results.push(resultOf(message, false));
      continue;
    }
    const last = turns.at(-1);
    const turn = method !== "tools/call" ? undefined : last?.results.length === 0 ? last : openTurn(message);
    turn?.calls.push(callOf(message));
    if (id === undefined && !turn) continue;
    if (!waiting.has(id)) waiting.set(id, []);
    waiting.get(id)?.push({ request: message, turn });
  }
  return { messages: turns.flatMap(({ messages }) => messages), tools: listing.tools?.map(chatTool) };
}

/** The tools that servers have listed. A new listing replaces those that it names again, and a further page adds to it. */
class Listing {
  private readonly byName = new Map<unknown, { listing: number; tools: Pasted[] }>();
  private count = 0;

  add(page: Pasted[], request: Pasted | undefined): void {
    if (this.count === 0 || !request?.field("params")?.field("cursor")) this.count++;
    for (const tool of page) {
      const name = tool.string("name") ?? tool;
      const known = this.byName.get(name);
      if (known?.listing === this.count) known.tools.push(tool);
      else this.byName.set(name, { listing: this.count, tools: [tool] });
    }
  }

  get tools(): Pasted[] | undefined {
    return this.count === 0 ? undefined : [...this.byName.values()].flatMap(({ tools }) => tools);
  }

  declaresOutput(call: Pasted): boolean {
    return this.byName.get(call.field("params")?.string("name"))?.tools[0]?.field("outputSchema") !== undefined;
  }
}

function callOf(request: Pasted): Draft {
  const params = request.field("params") ?? request;
  const given = params.field("arguments");
  // Arguments are an object here, so a string is a fault and keeps its quotes.
  const text = given?.type === "string" ? given.source.text : given ? asText(given) : "{}";
  return chatCall(params, request.field("id")?.text, params.field("name"), text);
}

function resultOf(response: Pasted, declaresOutput: boolean): Draft {
  const id = response.field("id")?.text;
  const error = response.field("error");
  if (error)
    return chatResult(error, id, asText(error.field("data") ? error : (error.field("message") ?? error)), true);
  const result = response.field("result") ?? response;
  const blocks = result.list("content");
  const structured = result.field("structuredContent");
  const prefersStructured = structured && (declaresOutput || blocks.length === 0);
  const parts = prefersStructured
    ? [textPart(structured, asText(structured)), ...blocks.filter(isImage).map(blockPart)]
    : blocks.map(blockPart);
  return chatResult(result, id, contentOf(parts), result.isTrue("isError"));
}

const isImage = (block: Pasted): boolean => block.string("type") === "image";

function blockPart(block: Pasted): Draft {
  if (isImage(block)) return imagePart(block, block.string("data") ?? "", block.string("mimeType"));
  return textPart(block, asText((block.field("resource") ?? block).field("text") ?? block));
}
