import { dictionary } from "@/lib/json/value";
import { SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { Derived, type Draft, type DraftObject } from "../draft";
import type { Pasted } from "../pasted";

/** Messages and tools in the OpenAI Chat format, made from some other record of them. */
export interface Translation {
  messages: Draft[];
  /** Undefined if the record does not say which were offered. */
  tools?: Draft[];
  model?: string;
  provider?: string;
}

/** A string is copied, so that it can be edited. Any other value becomes its JSON. */
export const asText = (value: Pasted): Draft => (value.type === "string" ? value : new Derived(value, value.text));

export const textPart = (origin: Pasted, text: Draft): Draft => new Derived(origin, { type: "text", text });

/** `data` is a URL or base64. */
export function imagePart(origin: Pasted, data: string, mediaType = "image/png"): Draft {
  const url = /^[a-z]+:/.test(data) ? data : `data:${mediaType};base64,${data}`;
  return new Derived(origin, { type: "image_url", image_url: { url } });
}

export function chatCall(origin: Pasted, id: Draft, name: Draft, argumentsText: Draft): Draft {
  return new Derived(origin, { id, type: "function", function: { name, arguments: argumentsText } });
}

export function chatResult(origin: Pasted, id: Draft, content: Draft, isError: boolean): Draft {
  return new Derived(origin, {
    role: "tool",
    tool_call_id: id,
    content: content ?? "",
    is_error: isError || undefined,
  });
}

/** Gathers one message, and the results that were recorded inside it. */
export class ChatMessage {
  readonly parts: Draft[] = [];
  readonly calls: Draft[] = [];
  readonly results: Draft[] = [];
  reasoning = "";

  constructor(
    private readonly origin: Pasted,
    private readonly role: string,
  ) {}

  /** Results come after the calls of an assistant, and before the words of anyone else. */
  get messages(): Draft[] {
    const { origin, role, parts, calls, results, reasoning } = this;
    if (parts.length + calls.length === 0 && !reasoning) return results;
    const message = new Derived(origin, {
      role,
      content: parts.length > 0 ? contentOf(parts) : null,
      reasoning_content: reasoning || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
    });
    return role === "assistant" ? [message, ...results] : [...results, message];
  }
}

/** A lone text is given as a string, which every server takes. */
export function contentOf(parts: Draft[]): Draft {
  const [first] = parts;
  const part = parts.length === 1 && first instanceof Derived ? (first.value as DraftObject) : undefined;
  return part?.type === "text" ? part.text : parts.length > 0 ? parts : "";
}

/** A definition in any shape, with its other fields kept. A record may keep the schema as a string. */
export const chatTool = (tool: Pasted): Draft => inChatShape(tool, (schema) => schema.data);

/** In a definition that was written by hand, a string in the schema's place is a fault. */
export const chatToolAsWritten = (tool: Pasted): Draft => inChatShape(tool, (schema) => schema);

function inChatShape(tool: Pasted, read: (schema: Pasted) => Pasted): Draft {
  if (tool.type !== "object" || tool.field("function")) return tool;
  const type = tool.string("type");
  const isProvidersOwn = type !== undefined && type !== "function" && !tool.field(...SCHEMA_FIELDS);
  if (isProvidersOwn) return tool;
  const fields = dictionary<Draft>();
  for (const [key, member] of tool.members) {
    if (SCHEMA_FIELDS.includes(key)) fields.parameters = member.type === "null" ? fields.parameters : read(member);
    else if (key !== "type") fields[key] = member;
  }
  return new Derived(tool, { type: "function", function: new Derived(tool, fields, true) });
}
