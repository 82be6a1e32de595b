import type { JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import { dataUrlOf } from "@/lib/session/result-content";
import type { ResultImage } from "@/lib/session/types";
import {
  type AnsweredCall,
  argumentsString,
  assembledAt,
  fieldsFor,
  type NoteChange,
  noteUnmarkedErrors,
  type RequestWriter,
  schemaOf,
} from "../request-writer";
import { imageCaption } from "./image-caption";

/** Servers refuse their own response-only fields, such as `annotations`, in a request. */
const RETURNED_FIELDS = new Set([
  "role",
  "content",
  "refusal",
  "tool_calls",
  "reasoning",
  "reasoning_content",
  "reasoning_details",
  "thinking_blocks",
  "extra_content",
]);

function ownMessage(assembled: string, note: NoteChange): JsonObject {
  const message: JsonObject = { role: "assistant" };
  for (const [field, value] of assembledAt(assembled, "choices", 0, "message")?.members ?? []) {
    const isEmpty = value.type === "null" || value.compact === "[]";
    if (isEmpty && field !== "content") continue;
    if (RETURNED_FIELDS.has(field)) message[field] = new RawJson(value.compact);
    else note(`\`${field}\` is left out of the model's earlier turns: it is not a request field.`);
  }
  return message;
}

const imagePart = (image: ResultImage): JsonObject => ({ type: "image_url", image_url: { url: dataUrlOf(image) } });

function imageMessages(results: AnsweredCall[], note: NoteChange): JsonObject[] {
  const content = results.flatMap(({ name, images = [] }) =>
    images.flatMap((image) => [{ type: "text", text: imageCaption(name) }, imagePart(image)]),
  );
  if (content.length === 0) return [];
  note("A tool message holds only text in this format, so a result's images follow in an added user message.");
  return [{ role: "user", content }];
}

export const chatWriter: RequestWriter = {
  writeEntry(entry, note) {
    switch (entry.kind) {
      case "user":
        return [
          {
            role: "user",
            content: entry.images ? [{ type: "text", text: entry.text }, ...entry.images.map(imagePart)] : entry.text,
          },
        ];
      case "own":
        return [ownMessage(entry.assembled, note)];
      case "foreign": {
        const calls = entry.calls.map((call) => ({
          id: call.id,
          type: "function",
          function: { name: call.name, arguments: argumentsString(call) },
        }));
        return [{ role: "assistant", content: entry.text || null, tool_calls: calls.length > 0 ? calls : undefined }];
      }
      case "results":
        noteUnmarkedErrors(entry.results, note);
        return [
          ...entry.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
          ...imageMessages(entry.results, note),
        ];
    }
  },

  writeTools(tools, note) {
    return tools.map((tool) => ({
      type: "function",
      function: {
        name: tool.name,
        description: tool.description,
        parameters: schemaOf(tool, note),
        ...fieldsFor("chat", tool.fields, note),
      },
      ...Object.fromEntries(tool.outerFields.map(([field, json]) => [field, new RawJson(json)])),
    }));
  },
};
