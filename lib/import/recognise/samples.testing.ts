import { readResponse } from "@/lib/wire/reader";
import type { FoundExchange } from "./found";
import { recognise } from "./recognise";

export const SCHEMA = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
export const TOOL = { name: "weather", description: "Get the weather in a city.", parameters: SCHEMA };
export const USER = { role: "user", content: "Weather in Oslo?" };
export const CALL = { id: "call_1", type: "function", function: { name: "weather", arguments: '{"city":"Oslo"}' } };
export const ASSISTANT = { role: "assistant", content: null, tool_calls: [CALL] };
export const RESULT = { role: "tool", tool_call_id: "call_1", content: "Rain" };
export const TOOL_USE = { type: "tool_use", id: "toolu_1", name: "weather", input: { city: "Oslo" } };
export const TOOL_RESULT = { type: "tool_result", tool_use_id: "toolu_1", content: "Rain" };
export const CALL_ITEM = { type: "function_call", call_id: "call_1", ...CALL.function };
export const GEMINI_TURN = { role: "model", parts: [{ functionCall: { name: "weather", args: { city: "Oslo" } } }] };
export const REQUEST = { model: "gpt-4o", messages: [USER], tools: [{ type: "function", function: TOOL }] };
export const RESPONSE = { model: "gpt-4o", choices: [{ message: ASSISTANT, finish_reason: "tool_calls" }] };
export const ERROR = { error: { message: "Invalid schema.", type: "invalid_request_error", param: null } };

export const jsonLines = (...values: unknown[]): string => values.map((value) => JSON.stringify(value)).join("\n");
export const events = (...values: unknown[]): string =>
  values.map((value) => `data: ${JSON.stringify(value)}\n\n`).join("");

export const textOf = (pasted: unknown): string =>
  typeof pasted === "string" ? pasted : JSON.stringify(pasted, null, 1);
export const exchangesIn = (pasted: unknown, provider?: string): FoundExchange[] =>
  recognise(textOf(pasted), provider).exchanges;
export const exchangeIn = (pasted: unknown, provider?: string): FoundExchange =>
  recognise(textOf(pasted), provider).exchanges[0];
export const bodyIn = (pasted: unknown): unknown => JSON.parse(exchangeIn(pasted).request?.body.compact ?? "null");

export function callsInResponse({ response }: FoundExchange): string[] {
  const parts = response ? readResponse(response.wire, response.text).parts : [];
  return parts.flatMap((part) => (part.kind === "call" ? [`${part.name} ${part.argumentsText}`] : []));
}
