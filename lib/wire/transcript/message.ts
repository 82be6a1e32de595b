import type { JsonPath, JsonSource } from "@/lib/json/source";
import { BASE64, IMAGE_TYPES } from "@/lib/session/constants";
import type { ResultContent, ResultImage } from "@/lib/session/types";
import type { Call } from "../reading";

/** A value and its path in the request. */
export interface Located {
  source: JsonSource;
  path: JsonPath;
}

export const rootOf = (body: JsonSource): Located => ({ source: body, path: [] });

/** One item of a request's history. In Responses, a turn of the model is several. */
export interface Message extends Located {
  role: "system" | "user" | "assistant" | "tool" | "other";
  parts: MessagePart[];
}

export type CallPart = Located & Call & { argumentsPath: JsonPath };
export type ResultPart = Located & ResultContent & { kind: "result"; id?: string; name?: string };

export type MessagePart =
  | CallPart
  | ResultPart
  | (Located & { kind: "text"; text: string })
  | (Located & { kind: "reasoning"; text: string; signed: boolean })
  | (Located & { kind: "image"; image: ResultImage })
  | (Located & { kind: "other"; type: string });

/** The first of these fields that has a value. SDK objects print every unset field as null. */
export function field({ source, path }: Located, ...names: string[]): Located | undefined {
  for (const name of names) {
    const value = source.type === "object" ? source.at(name) : undefined;
    if (value && value.type !== "null") return { source: value, path: [...path, name] };
  }
  return undefined;
}

export const stringIn = (owner: Located | undefined, ...names: string[]): string | undefined =>
  owner && field(owner, ...names)?.source.string;

/** A lone value counts as a list of one, as several APIs and SDKs allow. */
export function itemsOf(list: Located | undefined): Located[] {
  if (!list) return [];
  if (list.source.type !== "array") return [list];
  return list.source.items.map((source, position) => ({ source, path: [...list.path, position] }));
}

/** A string's content, or any other value as JSON. */
export const textOfValue = (value: Located | undefined): string => value?.source.string ?? value?.source.compact ?? "";

export function callPart(at: Located, named: Located, id: string | undefined, argumentFields: string[]): CallPart {
  const given = field(named, ...argumentFields);
  return {
    ...at,
    kind: "call",
    id,
    name: stringIn(named, "name") ?? "",
    argumentsText: textOfValue(given),
    argumentsPath: given?.path ?? named.path,
  };
}

/** Without them, its `argumentsPath` is that of what would hold them. */
export const hasArguments = ({ argumentsPath }: CallPart): boolean =>
  ["arguments", "input", "args"].includes(String(argumentsPath.at(-1)));

/** An image that is in the request itself, in any format's spelling. */
function imageIn(part: Located): ResultImage | undefined {
  const inline = field(part, "source", "inlineData", "inline_data");
  const link = field(part, "image_url");
  const url = link?.source.string ?? stringIn(link, "url") ?? "";
  const [, typeInUrl, dataInUrl] = /^data:([\w/]+);base64,(.*)$/s.exec(url) ?? [];
  const type = typeInUrl ?? stringIn(inline, "media_type", "mimeType", "mime_type");
  const mediaType = IMAGE_TYPES.find((known) => known === type);
  const data = dataInUrl ?? stringIn(inline, "data");
  return mediaType && data && BASE64.test(data) ? { mediaType, data } : undefined;
}

/** A part of a message's content that is not about tools. */
export function plainPart(part: Located): MessagePart {
  const text = part.source.string ?? stringIn(part, "text", "refusal");
  if (text !== undefined) return { ...part, kind: "text", text };
  const image = imageIn(part);
  if (image) return { ...part, kind: "image", image };
  const [firstField = ""] = part.source.members.find(([, value]) => value.type !== "null") ?? [];
  return { ...part, kind: "other", type: stringIn(part, "type") ?? firstField };
}

export const joinedText = (parts: MessagePart[]): string =>
  parts.flatMap((part) => (part.kind === "text" ? [part.text] : [])).join("\n");

export const imagesIn = (parts: MessagePart[]): ResultImage[] =>
  parts.flatMap((part) => (part.kind === "image" ? [part.image] : []));

const PART_TYPE =
  /^(?:(?:input|output)_\w+|text|image(?:_url)?|file|document|search_result|tool_reference|browser_state)$/;

/** Rows of data can have a `type` too. */
export const isContentPart = (item: Located): boolean => PART_TYPE.test(stringIn(item, "type") ?? "");

/** Content is text or a list of parts. Anything else, which a provider would refuse, is taken as its JSON. */
export function resultContent(content: Located | undefined, isError: boolean): ResultContent {
  const parts = content?.source.type === "array" ? itemsOf(content).map(plainPart) : [];
  const areParts = parts.length > 0 && parts.some(isContentPart) && parts.every((part) => field(part, "type"));
  if (!areParts) return { text: textOfValue(content), isError };
  const images = imagesIn(parts);
  const texts = parts.flatMap((part) => {
    if (part.kind === "image") return [];
    return [part.kind === "text" ? part.text : part.source.compact];
  });
  return { text: texts.join("\n"), isError, ...(images.length > 0 && { images }) };
}

export function roleOf(message: Located): Message["role"] {
  switch (stringIn(message, "role")) {
    case "system":
    case "developer":
      return "system";
    case "user":
      return "user";
    case "assistant":
    case "model":
      return "assistant";
    case "tool":
    case "function":
      return "tool";
    default:
      return "other";
  }
}
