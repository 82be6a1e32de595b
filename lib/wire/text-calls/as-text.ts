import { asObject, asString, tryParse } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import { FINAL_INTENT, type TextCalling } from "@/lib/session/calling";
import type { Call } from "../reading";
import type { AnsweredCall } from "../request-writer";
import type { ToolDefinition } from "../tool-definition";

export function toolAsLine({ name, description, parameters = "{}" }: ToolDefinition): string {
  return writeJson({ name, description, parameters: new RawJson(parameters) });
}

export function isToolLine(line: string): boolean {
  const { name, parameters } = asObject(line.trimStart().startsWith("{") && tryParse(line));
  return typeof name === "string" && parameters !== undefined;
}

/** A model's turn as the text that it would be in this way of calling. */
export function turnAsText(calling: TextCalling, text: string, calls: Pick<Call, "name" | "argumentsText">[]): string {
  const nameKey = calling.kind === "prompted" ? "name" : "intent";
  const objects = calls.map(
    ({ name, argumentsText }) => `{"${nameKey}": ${JSON.stringify(name)}, "arguments": ${argumentsText}}`,
  );
  if (calling.kind === "prompted") {
    return [text, ...objects.map((object) => `${calling.opener}\n${object}\n${calling.closer}`)]
      .filter(Boolean)
      .join("\n");
  }
  return objects.length > 0 ? objects.join("\n") : `{"intent": "${FINAL_INTENT}", "message": ${JSON.stringify(text)}}`;
}

/** Without a tools API, results have no role of their own. They go back as a user's message. */
export function resultsAsText(results: AnsweredCall[]): string {
  const blocks = results.map(({ name, text, isError }) => {
    return `<tool_response name=${JSON.stringify(name)}${isError ? ' error="true"' : ""}>\n${text}\n</tool_response>`;
  });
  return blocks.join("\n");
}

const RESULT_BLOCK =
  /<tool_response name=("(?:[^"\\]|\\.)*")( error="true")?>\n([\s\S]*?)\n<\/tool_response>(?=\n<tool_response name=|$)/g;

/** The results in a message that `resultsAsText` wrote. None for any other message. */
export function resultsInText(message: string): AnsweredCall[] {
  if (!message.startsWith("<tool_response name=") || !message.endsWith("</tool_response>")) return [];
  return Array.from(message.matchAll(RESULT_BLOCK), ([, name = "", error, text = ""]) => ({
    name: asString(tryParse(name)) ?? name,
    text,
    isError: error !== undefined,
  }));
}
