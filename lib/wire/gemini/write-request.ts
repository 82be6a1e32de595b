import { parseWithinLimit } from "@/lib/json/depth";
import { isObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import type { ResultImage } from "@/lib/session/types";
import type { Call } from "../reading";
import {
  type AnsweredCall,
  argumentsObject,
  assembledAt,
  fieldsFor,
  type NoteChange,
  type RequestWriter,
  schemaOf,
} from "../request-writer";
import { STAND_IN_SIGNATURE } from "./read-message";

const imagePart = ({ mediaType, data }: ResultImage): unknown => ({ inlineData: { mimeType: mediaType, data } });

function foreignCall(call: Call, position: number, note: NoteChange): unknown {
  const functionCall = { id: call.id, name: call.name, args: argumentsObject(call, note) };
  if (position > 0) return { functionCall };
  note(
    `The signature \`${STAND_IN_SIGNATURE}\` is added to calls that this model did not make: Gemini 3 refuses them unsigned.`,
  );
  return { functionCall, thoughtSignature: STAND_IN_SIGNATURE };
}

function responseObject({ text, isError }: AnsweredCall, note: NoteChange): unknown {
  const value = parseWithinLimit(text);
  const asTyped = value === undefined ? text : new RawJson(text.trim());
  if (isObject(value) && (!isError || "error" in value)) return asTyped;
  if (isError) note("A result marked as an error is wrapped in `error`, as Gemini expects.");
  else note("A result that is not a JSON object is wrapped in `output`: Gemini takes only objects.");
  return isError ? { error: asTyped } : { output: asTyped };
}

export const geminiWriter: RequestWriter = {
  writeEntry(entry, note) {
    switch (entry.kind) {
      case "user":
        return [{ role: "user", parts: [{ text: entry.text }, ...(entry.images?.map(imagePart) ?? [])] }];
      case "own": {
        const parts = assembledAt(entry.assembled, "candidates", 0, "content", "parts")?.items ?? [];
        return [{ role: "model", parts: parts.map((part) => new RawJson(part.text)) }];
      }
      case "foreign": {
        const calls = entry.calls.map((call, position) => foreignCall(call, position, note));
        return [{ role: "model", parts: entry.text ? [{ text: entry.text }, ...calls] : calls }];
      }
      case "results": {
        const parts = entry.results.map((result) => ({
          functionResponse: {
            id: result.id,
            name: result.name,
            response: responseObject(result, note),
            parts: result.images?.map(imagePart),
          },
        }));
        return [{ role: "user", parts }];
      }
    }
  },

  writeTools(tools, note) {
    const functionDeclarations = tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      ...(tool.geminiParameters
        ? { parameters: new RawJson(tool.geminiParameters) }
        : { parametersJsonSchema: schemaOf(tool, note) }),
      ...fieldsFor("gemini", [...tool.fields, ...tool.outerFields], note),
    }));
    return [{ functionDeclarations }];
  },
};
