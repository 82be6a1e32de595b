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
        return assembledAt(entry.assembled, "output")?.items.map((item) => new RawJson(item.compact)) ?? [];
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
