import { positionAt } from "@/lib/json/source";
import type { Paste } from "../text/paste";
import type { Sighting } from "./sighting";

const EXPECTED =
  "Paste a request, a list of messages or tools, a response, a stream, an error body, a trace span or MCP traffic.";
const MAX_NAMED_KEYS = 6;
const MAX_KEY_LENGTH = 24;

/** Says what the paste does hold, when nothing in it can be checked. */
export function whyUnrecognised(paste: Paste, sightings: Sighting[], text: string): string {
  const lineOf = (offset: number): number => positionAt(text, offset).line;
  const kinds = new Set(sightings.map(({ kind }) => kind));
  if (kinds.has("otel")) {
    return "These OpenTelemetry spans hold no messages or tools. Instrumentations leave content out by default: set `OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT`, or your library's option for it.";
  }
  if (kinds.has("mcp")) return "This JSON-RPC traffic has no `tools/call` request and no `tools/list` result.";
  const [stream] = paste.streams;
  if (stream) {
    return `The events from line ${lineOf(stream.span.start)} are not in the format of OpenAI Chat, OpenAI Responses, Anthropic Messages or Gemini. Paste the provider's own stream, and not what your server sends on.`;
  }
  const [cut] = paste.cuts;
  if (cut) return `Too little is left to tell what this is. Line ${lineOf(cut.span.start)}: ${cut.message}`;
  if (!paste.root) return `No data and no tool call were found in this text. ${EXPECTED}`;
  return `The data on line ${lineOf(paste.spanOf([]).start)} is ${describe(paste.root)}, which is not about a model or its tools. ${EXPECTED}`;
}

function describe(root: NonNullable<Paste["root"]>): string {
  const [first] = root.items;
  if (root.type === "array") return first ? `a list that starts with ${describe(first)}` : "an empty list";
  if (root.type !== "object") return root.type === "null" ? "null" : `a ${root.type}`;
  const keys = root.members.map(([key]) => key).filter((key) => key.length <= MAX_KEY_LENGTH);
  const named = keys.slice(0, MAX_NAMED_KEYS).map((key) => `\`${key}\``);
  if (root.members.length === 0) return "an empty object";
  return named.length > 0
    ? `an object with ${named.join(", ")}${keys.length > named.length ? " and more" : ""}`
    : "an object";
}
