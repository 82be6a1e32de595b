import type { JsonSource } from "@/lib/json/source";
import { IMAGE_TYPES } from "@/lib/session/constants";
import { contentOf } from "@/lib/session/result-content";
import type { ResultContent, ResultImage } from "@/lib/session/types";

const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;
const DATA_URL_START = /^data:[\w/+.-]*;base64,/;

/** Whether `readResult` can make sense of a response that the official client finds invalid. */
export function isReadable(response: JsonSource | undefined): boolean {
  return response?.at("result", "content")?.type === "array";
}

/** What goes to the model, out of the response to `tools/call`. `how` names the part, unless it is `content`. */
export function readResult(response: JsonSource, declaresOutput: boolean): { content: ResultContent; how?: string } {
  const error = response.at("error");
  if (error) {
    const text = error.at("data") ? error.compact : (error.at("message")?.string ?? error.compact);
    return { content: { text, isError: true }, how: `JSON-RPC error ${error.at("code")?.text}` };
  }
  const isError = response.at("result", "isError")?.text === "true";
  const blocks = response.at("result", "content")?.items ?? [];
  const parts = blocks.map((block) => imageOf(block) ?? textOf(block));
  const images = parts.filter((part) => typeof part !== "string");
  const structured = response.at("result", "structuredContent")?.compact;
  // Many serialisers write null for a field that is not set.
  const isPreferred = blocks.length === 0 || (declaresOutput && !isError && structured !== "null");
  // An image that is repeated there would reach the model as pages of base64.
  if (structured !== undefined && isPreferred && !images.some(({ data }) => structured.includes(data))) {
    return { content: contentOf({ text: structured, isError, images }), how: "structuredContent" };
  }
  const text = parts.filter((part) => typeof part === "string").join("\n");
  return { content: contentOf({ text, isError, images }) };
}

/** An embedded resource wraps the same fields that the other blocks have. */
const bodyOf = (block: JsonSource): JsonSource => block.at("resource") ?? block;
const binaryOf = (body: JsonSource): string | undefined => (body.at("data") ?? body.at("blob"))?.string;

function imageOf(block: JsonSource): ResultImage | undefined {
  const body = bodyOf(block);
  const declared = body.at("mimeType")?.string?.toLowerCase().replace("/jpg", "/jpeg");
  const mediaType = IMAGE_TYPES.find((type) => type === declared);
  const data = mediaType && binaryOf(body)?.replace(DATA_URL_START, "").replace(/\s/g, "");
  return mediaType && data && BASE64.test(data) ? { mediaType, data } : undefined;
}

function textOf(block: JsonSource): string {
  const body = bodyOf(block);
  if (binaryOf(body) === undefined) return body.at("text")?.string ?? block.compact;
  const kind = body.at("mimeType")?.string ?? "binary data";
  return `[The tool returned ${kind}, which a result cannot carry.]`;
}
