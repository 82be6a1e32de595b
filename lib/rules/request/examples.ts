import type { HistoryExample } from "../history/request/subject";

const messages = [{ role: "user", content: "Find the manual." }];
const SEARCH = { name: "search" };

export const chat = (fields: object): HistoryExample => ({
  wire: "openai-chat",
  provider: "openai",
  body: { model: "gpt-4o", messages, tools: [{ type: "function", function: SEARCH }], ...fields },
});

export const responses = (fields: object): HistoryExample => ({
  wire: "openai-responses",
  provider: "openai",
  body: { model: "gpt-4o", input: messages, tools: [{ type: "function", ...SEARCH }], ...fields },
});

export const anthropic = (fields: object): HistoryExample => ({
  wire: "anthropic",
  provider: "anthropic",
  body: { model: "claude-haiku-4-5", messages, tools: [SEARCH], ...fields },
});

export const gemini = (functionCallingConfig: object, fields: object = {}): HistoryExample => ({
  wire: "gemini",
  provider: "google",
  body: { contents: [], tools: [{ functionDeclarations: [SEARCH] }], toolConfig: { functionCallingConfig }, ...fields },
});
