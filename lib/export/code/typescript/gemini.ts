import { headersCode, keyCode, queryCode } from "../loop/target";
import type { Writing } from "../loop/writing";
import { paragraphs } from "../syntax/code-writer";
import { urlWithQuery } from "./frame";
import { callModelHead, settingEntries, type TypeScriptSdk } from "./sdk";

function client({ code, plan }: Writing): string {
  const { target } = plan;
  const headers = headersCode(code, target.headers);
  const query = queryCode(code, target);
  const httpOptions = [
    `baseUrl: ${code.template(target.root)}`,
    'apiVersion: ""',
    headers && `headers: ${headers}`,
    query && "fetch: fetchWithQuery",
  ];
  const options = code.object([
    `apiKey: ${keyCode(code, target)}`,
    "vertexai: false",
    `httpOptions: ${code.object(httpOptions, code.step)}`,
  ]);
  return paragraphs(
    query &&
      `const fetchWithQuery: typeof fetch = (input, init) => {\n${urlWithQuery(query)}\n  return fetch(url, init);\n};`,
    `const client = new GoogleGenAI(${options});`,
  );
}

function callModel(writing: Writing): string {
  const { code, plan, request } = writing;
  const tools = [
    request.tools.length > 0 && "{ functionDeclarations: tools }",
    request.builtInTools.length > 0 && "...builtInTools",
  ];
  const settings = settingEntries(writing, "    ");
  const config = code.object(
    [
      tools.some(Boolean) && `tools: ${code.list("[", tools, "]", "    ")}`,
      ...settings,
      request.extraBody && "httpOptions: { extraBody }",
    ],
    code.step,
  );
  // The SDK types these as enums, whose values are the API's own strings.
  const hasEnums = settings.some((entry) => /^(toolConfig|thinkingConfig):/.test(entry));
  const argument = `{ model: ${code.string(plan.model)}, contents: messages, config }`;
  const body = plan.streams
    ? `  const parts: Part[] = [];
  for await (const chunk of await client.models.generateContentStream(${argument})) {
    for (const part of chunk.candidates?.[0]?.content?.parts ?? []) {
      if (!part.thought) process.stdout.write(part.text ?? "");
      parts.push(part);
    }
  }`
    : `  const response = await client.models.generateContent(${argument});
  const parts: Part[] = response.candidates?.[0]?.content?.parts ?? [];
  for (const part of parts) if (!part.thought) process.stdout.write(part.text ?? "");`;
  return `${callModelHead(writing)} {
  const config${hasEnums ? ` = ${config} as unknown as GenerateContentConfig` : `: GenerateContentConfig = ${config}`};
${body}
  if (parts.length === 0) throw new Error("The model's turn is empty.");
  return parts;
}`;
}

export const geminiSdk: TypeScriptSdk = {
  packageName: "@google/genai",
  imports: `import { GoogleGenAI } from "@google/genai";
import type { Content, FunctionDeclaration, GenerateContentConfig, Part } from "@google/genai";`,
  client,
  types: { tool: "FunctionDeclaration", message: "Content" },
  schema: "tools.find((tool) => tool.name === name)?.parametersJsonSchema",
  hasArgumentsText: false,
  takesObjects: true,
  callModel,
  turn: `  // Every part goes back, with its thought signature.
  messages.push({ role: "model", parts: reply });
  const calls = reply.flatMap((part) => part.functionCall ?? []);
  if (calls.length === 0) break;
  const results: Part[] = [];
  for (const { id, name = "", args = {} } of calls) {
    results.push({ functionResponse: { id, name, response: await callTool(name, args) } });
  }
  messages.push({ role: "user", parts: results });`,
};
