import type { HistoryExample } from "./subject";

/** Small requests for the rules' examples, a builder for each format. */

export const ask = { role: "user", content: "Weather in Oslo?" };

export const chat = {
  request: (...messages: unknown[]): HistoryExample => ({
    wire: "openai-chat",
    body: { model: "gpt-4o", messages: [ask, ...messages] },
  }),
  call: (id?: string, args: unknown = "{}"): object => ({
    id,
    type: "function",
    function: { name: "weather", arguments: args },
  }),
  calls: (...ids: (string | undefined)[]): object => ({
    role: "assistant",
    tool_calls: ids.map((id) => chat.call(id)),
  }),
  result: (id?: string, content: unknown = "Mild."): object => ({ role: "tool", tool_call_id: id, content }),
};

export const responses = {
  request: (...items: unknown[]): HistoryExample => ({
    wire: "openai-responses",
    body: { model: "gpt-5", input: [ask, ...items] },
  }),
  call: (callId?: string, id?: string): object => ({
    type: "function_call",
    id,
    call_id: callId,
    name: "weather",
    arguments: "{}",
  }),
  result: (id?: string, output: unknown = "Mild."): object => ({ type: "function_call_output", call_id: id, output }),
  reasoning: { type: "reasoning", id: "rs_1", summary: [] },
};

export const anthropic = {
  request: (...messages: unknown[]): HistoryExample => ({
    wire: "anthropic",
    body: { model: "claude-haiku-5-5", messages: [ask, ...messages] },
  }),
  model: (...content: unknown[]): object => ({ role: "assistant", content }),
  user: (...content: unknown[]): object => ({ role: "user", content }),
  text: (text: string): object => ({ type: "text", text }),
  call: (id?: string, input: unknown = {}): object => ({ type: "tool_use", id, name: "weather", input }),
  result: (id?: string, content: unknown = "Mild."): object => ({ type: "tool_result", tool_use_id: id, content }),
  /** One call and its result. */
  step: (id: string): object[] => [anthropic.model(anthropic.call(id)), anthropic.user(anthropic.result(id))],
};

export const gemini = {
  request: (...contents: unknown[]): HistoryExample => ({
    wire: "gemini",
    body: { model: "gemini-2.5-flash", contents: [gemini.user({ text: ask.content }), ...contents] },
  }),
  model: (...parts: unknown[]): object => ({ role: "model", parts }),
  user: (...parts: unknown[]): object => ({ role: "user", parts }),
  call: (name: string, args: unknown = {}): object => ({ functionCall: { name, args } }),
  result: (name?: string, response: unknown = { sky: "clear" }): object => ({ functionResponse: { name, response } }),
};

/** The same request with other settings. */
export const sentWith = (
  settings: HistoryExample["body"],
  example: HistoryExample,
  provider?: string,
): HistoryExample => ({
  wire: example.wire,
  provider,
  body: { ...example.body, ...settings },
});
