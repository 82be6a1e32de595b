import { needsLongTimeout, olderAnthropicHeaders } from "../loop/native-request";
import { headersCode, keyCode, queryCode, rootWithoutVersion } from "../loop/target";
import type { Writing } from "../loop/writing";
import { callModelHead, requestObject, type TypeScriptSdk } from "./sdk";

function client({ code, plan }: Writing): string {
  const { target } = plan;
  const headers = headersCode(code, target.headers, olderAnthropicHeaders(code, plan));
  const query = queryCode(code, target);
  const options = code.object([
    `baseURL: ${code.template(rootWithoutVersion(target, code.note))}`,
    `apiKey: ${keyCode(code, target)}`,
    headers && `defaultHeaders: ${headers}`,
    query && `defaultQuery: ${query}`,
    needsLongTimeout(plan) && "timeout: 3_600_000",
  ]);
  return `const client = new Anthropic(${options});`;
}

function callModel(writing: Writing): string {
  const request = requestObject(writing, "messages");
  const body = writing.plan.streams
    ? `  const stream = client.messages.stream(${request});
  stream.on("text", (text) => process.stdout.write(text));
  return stream.finalMessage();`
    : `  const message = await client.messages.create(${request});
  for (const block of message.content) if (block.type === "text") process.stdout.write(block.text);
  return message;`;
  return `${callModelHead(writing)} {\n${body}\n}`;
}

export const anthropicSdk: TypeScriptSdk = {
  packageName: "@anthropic-ai/sdk",
  imports: 'import Anthropic from "@anthropic-ai/sdk";',
  client,
  types: { tool: "Anthropic.Tool", message: "Anthropic.MessageParam" },
  schema: "tools.find((tool) => tool.name === name)?.input_schema",
  hasArgumentsText: false,
  callModel,
  turn: `  // Every block goes back, thinking and its signature included.
  messages.push({ role: "assistant", content: reply.content });
  if (reply.stop_reason === "pause_turn") continue;
  const calls = reply.content.filter((block) => block.type === "tool_use");
  if (calls.length === 0) break;
  if (reply.stop_reason !== "tool_use" && reply.stop_reason !== "end_turn") {
    throw new Error(\`A call is unfinished: \${reply.stop_reason}.\`);
  }
  const results: Anthropic.ToolResultBlockParam[] = [];
  for (const call of calls) {
    const { content, isError } = await callTool(call.name, call.input);
    results.push({ type: "tool_result", tool_use_id: call.id, content, is_error: isError });
  }
  messages.push({ role: "user", content: results });`,
};
