import { RawJson } from "@/lib/json/write";
import {
  argumentsString,
  assembledAt,
  fieldsFor,
  noteUnmarkedErrors,
  type RequestWriter,
  requiredSchemaOf,
} from "../request-writer";

export const responsesWriter: RequestWriter = {
  historyField: "input",

  writeEntry(entry, note) {
    switch (entry.kind) {
      case "user":
        return [{ role: "user", content: entry.text }];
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
        return entry.results.map(({ id, text }) => ({ type: "function_call_output", call_id: id, output: text }));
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
