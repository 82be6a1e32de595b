import { type JsonSource, parseStrict } from "@/lib/json/source";
import { type RawJson, writeJson } from "@/lib/json/write";
import type { Question } from "@/lib/models/ask";
import { readBaseUrl } from "@/lib/models/base-url";
import type { ComposedRequest } from "@/lib/models/compose/compose";
import type { Endpoint } from "@/lib/session/types";

// A counting endpoint refuses the fields that only concern the answer. These are the ones in the official SDKs' types.
const ANTHROPIC_FIELDS = [
  ...["model", "messages", "system", "tools", "tool_choice", "thinking", "output_config", "cache_control", "speed"],
  ...["context_management", "compaction", "mcp_servers", "output_format"],
];
const RESPONSES_FIELDS = [
  ...["model", "input", "instructions", "tools", "tool_choice", "parallel_tool_calls", "reasoning", "text"],
  ...["truncation", "conversation", "previous_response_id", "personality", "access_programs"],
];
const VERTEX_FIELDS = ["contents", "systemInstruction", "tools", "generationConfig"];

/** The same request, put to the provider's counting endpoint. Chat Completions has none. */
export function countingRequest(endpoint: Endpoint, { path, headers, body }: ComposedRequest): Question | undefined {
  const { source, problem } = parseStrict(body);
  if (problem) throw new Error(`The request is not JSON: ${problem.message}.`);
  switch (endpoint.wire) {
    case "openai-chat":
      return undefined;
    case "openai-responses":
      return { path: "/responses/input_tokens", headers, body: writeJson(only(RESPONSES_FIELDS, source)) };
    case "anthropic":
      return { path: "/messages/count_tokens", headers, body: writeJson(only(ANTHROPIC_FIELDS, source)) };
    case "gemini": {
      const model = path.slice(1, path.lastIndexOf(":"));
      const isVertex = readBaseUrl(endpoint.baseUrl)?.origin.endsWith("aiplatform.googleapis.com");
      // The Gemini API counts tools and a system instruction only inside a whole request.
      const fields = isVertex
        ? only(VERTEX_FIELDS, source)
        : { generateContentRequest: { ...source.rawMembers, model } };
      return { path: `/${model}:countTokens`, headers, body: writeJson(fields) };
    }
  }
}

function only(fields: string[], body: JsonSource): Record<string, RawJson> {
  return Object.fromEntries(Object.entries(body.rawMembers).filter(([field]) => fields.includes(field)));
}
