import { RawJson } from "@/lib/json/write";
import {
  type AnsweredCall,
  argumentsObject,
  assembledAt,
  fieldsFor,
  type NoteChange,
  type RequestWriter,
  requiredSchemaOf,
} from "../request-writer";

function ownBlocks(assembled: string, note: NoteChange): unknown[] {
  return (assembledAt(assembled, "content")?.items ?? []).flatMap((block): unknown[] => {
    if (block.at("type")?.string === "text" && block.at("text")?.string === "") {
      note("An empty text block is left out of the model's earlier turn: the API refuses it.");
      return [];
    }
    const argumentsText = block.at("partial_json")?.string;
    if (argumentsText === undefined) return [new RawJson(block.text)];
    const input = argumentsObject({ name: block.at("name")?.string ?? "", argumentsText }, note);
    return [{ ...block.rawMembers, input, partial_json: undefined }];
  });
}

function contentWithImages({ text, images }: Pick<AnsweredCall, "text" | "images">): unknown {
  if (!images?.length) return text;
  const blocks = images.map(({ mediaType, data }) => ({
    type: "image",
    source: { type: "base64", media_type: mediaType, data },
  }));
  return text ? [{ type: "text", text }, ...blocks] : blocks;
}

export const anthropicWriter: RequestWriter = {
  writeEntry(entry, note) {
    switch (entry.kind) {
      case "user":
        return [{ role: "user", content: contentWithImages(entry) }];
      case "own":
        return [{ role: "assistant", content: ownBlocks(entry.assembled, note) }];
      case "foreign": {
        const calls = entry.calls.map((call) => ({
          type: "tool_use",
          id: call.id,
          name: call.name,
          input: argumentsObject(call, note),
        }));
        return [{ role: "assistant", content: entry.text ? [{ type: "text", text: entry.text }, ...calls] : calls }];
      }
      case "results": {
        const content = entry.results.map((result) => ({
          type: "tool_result",
          tool_use_id: result.id,
          content: contentWithImages(result),
          is_error: result.isError || undefined,
        }));
        return [{ role: "user", content }];
      }
    }
  },

  writeTools(tools, note) {
    return tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      input_schema: requiredSchemaOf(tool, note),
      ...fieldsFor("anthropic", [...tool.fields, ...tool.outerFields], note),
    }));
  },
};
