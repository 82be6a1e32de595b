import { headersCode, keyCode, queryCode } from "../loop/target";
import type { Writing } from "../loop/writing";
import { lines } from "../syntax/code-writer";
import { callModelHead, requestObject, type TypeScriptSdk } from "./sdk";

function client({ code, plan }: Writing): string {
  const { target } = plan;
  const headers = headersCode(code, target.headers);
  const query = queryCode(code, target);
  const options = code.object([
    `baseURL: ${code.template(target.root)}`,
    `apiKey: ${keyCode(code, target)}`,
    headers && `defaultHeaders: ${headers}`,
    query && `defaultQuery: ${query}`,
  ]);
  return `const client = new OpenAI(${options});`;
}

const common = {
  packageName: "openai" as const,
  imports: 'import OpenAI from "openai";',
  client,
  hasArgumentsText: true,
};

function streamedChat(writing: Writing): string {
  const isHome = writing.plan.target.isHome;
  const textFields = isHome ? '"content", "refusal"' : '"content", "refusal", "reasoning", "reasoning_content"';
  return lines(
    `  const stream = await client.chat.completions.create(${requestObject(writing, "messages", "stream: true")});
  const message: Record<string, any> = { role: "assistant", content: null };
  const calls = new Map<unknown, OpenAI.ChatCompletionMessageFunctionToolCall>();
  for await (const chunk of stream) {
    const delta: Record<string, any> = chunk.choices[0]?.delta ?? {};
    process.stdout.write(delta.content ?? "");
    for (const field of [${textFields}]) {
      if (delta[field]) message[field] = (message[field] ?? "") + delta[field];
    }`,
    !isHome && "    if (delta.reasoning_details) (message.reasoning_details ??= []).push(...delta.reasoning_details);",
    `    for (const { index, function: piece, ...rest } of delta.tool_calls ?? []) {
      const call = calls.get(index ?? rest.id) ?? { ...rest, type: "function", function: { name: "", arguments: "" } };
      call.function.name ||= piece?.name ?? "";
      call.function.arguments += piece?.arguments ?? "";
      calls.set(index ?? rest.id, call);
    }
  }
  if (calls.size > 0) message.tool_calls = [...calls.values()];
  return message as OpenAI.ChatCompletionMessage;`,
  );
}

function wholeChat(writing: Writing): string {
  return `  const completion = await client.chat.completions.create(${requestObject(writing, "messages")});
  // Some servers refuse annotations in a request.
  const { annotations, ...message } = completion.choices[0]!.message;
  process.stdout.write(message.content ?? "");
  return message;`;
}

export const chatSdk: TypeScriptSdk = {
  ...common,
  types: { tool: "OpenAI.ChatCompletionFunctionTool", message: "OpenAI.ChatCompletionMessageParam" },
  schema: "tools.find((tool) => tool.function.name === name)?.function.parameters",
  callModel: (writing) =>
    `${callModelHead(writing)} {\n${(writing.plan.streams ? streamedChat : wholeChat)(writing)}\n}`,
  turn: `  messages.push(reply);
  const calls = (reply.tool_calls ?? []).filter((call) => call.type !== "custom");
  if (calls.length === 0) break;
  for (const call of calls) {
    const { content } = await callTool(call.function.name, call.function.arguments);
    messages.push({ role: "tool", tool_call_id: call.id, content });
  }`,
};

function streamedResponse(writing: Writing): string {
  return `  const stream = await client.responses.create(${requestObject(writing, "input: messages", "stream: true")});
  const output: OpenAI.Responses.ResponseOutputItem[] = [];
  for await (const event of stream) {
    if (event.type === "response.output_text.delta") process.stdout.write(event.delta);
    if (event.type === "response.output_item.done") output.push(event.item);
    if (event.type === "response.failed") throw new Error(event.response.error?.message);
    if (event.type === "error") throw new Error(event.message);
  }
  return output;`;
}

function wholeResponse(writing: Writing): string {
  return `  const response = await client.responses.create(${requestObject(writing, "input: messages")});
  if (response.error) throw new Error(response.error.message);
  process.stdout.write(response.output_text);
  return response.output;`;
}

export const responsesSdk: TypeScriptSdk = {
  ...common,
  types: { tool: "OpenAI.Responses.FunctionTool", message: "OpenAI.Responses.ResponseInputItem" },
  schema: "tools.find((tool) => tool.name === name)?.parameters",
  callModel: (writing) =>
    `${callModelHead(writing)} {\n${(writing.plan.streams ? streamedResponse : wholeResponse)(writing)}\n}`,
  turn: `  // Every item goes back, reasoning included.
  messages.push(...(reply as OpenAI.Responses.ResponseInputItem[]));
  const calls = reply.filter((item) => item.type === "function_call");
  if (calls.length === 0) break;
  for (const call of calls) {
    const { content } = await callTool(call.name, call.arguments);
    messages.push({ type: "function_call_output", call_id: call.call_id, output: content });
  }`,
};
