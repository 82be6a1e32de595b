import type { JsonSource } from "@/lib/json/source";
import { RawJson } from "@/lib/json/write";
import { dataUrlOf } from "@/lib/session/result-content";
import {
  type AnsweredCall,
  argumentsString,
  assembledAt,
  fieldsFor,
  noteUnmarkedErrors,
  type RequestWriter,
  requiredSchemaOf,
} from "../request-writer";

/** An output item goes back as it came, but for its tokens' probabilities, which are many times its size. */
function withoutLogprobs(item: JsonSource): unknown {
  const parts = item.at("content")?.items ?? [];
  if (!parts.some((part) => part.at("logprobs", 0))) return new RawJson(item.compact);
  const content = parts.map((part) => ({ ...part.rawMembers, logprobs: part.at("logprobs") && [] }));
  return { ...item.rawMembers, content };
}

function contentWithImages({ text, images }: Pick<AnsweredCall, "text" | "images">): unknown {
  if (!images?.length) return text;
  const parts = images.map((image) => ({ type: "input_image", image_url: dataUrlOf(image) }));
  return text ? [{ type: "input_text", text }, ...parts] : parts;
}

export const responsesWriter: RequestWriter = {
  writeEntry(entry, note) {
    switch (entry.kind) {
      case "user":
        return [{ role: "user", content: contentWithImages(entry) }];
      case "own":
        return assembledAt(entry.assembled, "output")?.items.map(withoutLogprobs) ?? [];
      case "foreign": {
        const calls = entry.calls.map((call) => ({
          type: "function_call",
          call_id: call.id,
          name: call.name,
          arguments: argumentsString(call),
        }));
        return entry.text ? [{ role: "assistant", content: entry.text }, ...calls] : calls;
      }
      case "results":
        noteUnmarkedErrors(entry.results, note);
        return entry.results.map((result) => ({
          type: "function_call_output",
          call_id: result.id,
          output: contentWithImages(result),
        }));
    }
  },

  writeTools(tools, note) {
    return tools.map((tool) => ({
      type: "function",
      name: tool.name,
      description: tool.description,
      parameters: requiredSchemaOf(tool, note),
      ...fieldsFor("responses", [...tool.fields, ...tool.outerFields], note),
    }));
  },
};
