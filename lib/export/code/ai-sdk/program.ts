import { RawJson } from "@/lib/json/write";
import { callOptions, requiredDefaults } from "@/lib/models/compose/sdk-request";
import { settingsIn } from "@/lib/wire/transcript-settings";
import type { Note } from "../kinds";
import { choiceFieldOf } from "../loop/forced-choice";
import { type Implementation, writeImplementations } from "../loop/implementations";
import type { LoopPlan } from "../loop/plan";
import { type CodeWriter, lines } from "../syntax/code-writer";
import { TypeScriptWriter } from "../syntax/typescript-writer";
import { typeScriptProgram } from "../typescript/frame";
import { sdkMessages } from "./messages";
import { providerCode, providerOf, type SdkProvider } from "./provider";

const CHECKED = `/** The AI SDK does not validate against a plain JSON Schema by itself. */
function checked(schema: object) {
  return jsonSchema<Args>(schema, {
    validate(args) {
      try {
        return { success: true, value: validate(args, schema) };
      } catch (error) {
        return { success: false, error: error as Error };
      }
    },
  });
}`;

const CHANGES =
  "The AI SDK states the tool choice `auto`, and writes the history itself: it respells arguments, sends broken ones back as `{}`, and words errors its own way.";

export function writeAiSdk(plan: LoopPlan, note: Note): string {
  const code = new TypeScriptWriter(note);
  const provider = providerOf(plan);
  const implementations = writeImplementations(code, plan.tools);
  note(`${CHANGES} ${provider.changes}`);
  if (plan.transcript.builtInTools.length > 0) note("The provider's own tools, such as web search, are left out.");
  const method = plan.streams ? "streamText" : "generateText";
  const setup = [
    providerCode(code, plan, provider),
    `const tools: ToolSet = ${code.object(implementations.map((implementation) => toolEntry(code, implementation)))};`,
    `const messages: ModelMessage[] = ${code.data(sdkMessages(plan.transcript, note))};`,
    ...implementations.map((implementation) => implementation.code),
  ];
  return typeScriptProgram(code, plan, {
    packages: ["ai", provider.packageName],
    imports: [
      `import { ${provider.factory} } from "${provider.packageName}";`,
      `import { ${method}, isStepCount, jsonSchema, type ModelMessage, tool, type ToolSet } from "ai";`,
    ],
    setup,
    loop: [CHECKED, loop(plan, `${method}(${code.object(optionEntries(code, plan, provider))})`)],
  });
}

function toolEntry(code: CodeWriter, { tool: { definition }, name }: Implementation): string {
  const { description, parameters = '{"type":"object","properties":{}}', fields, outerFields } = definition;
  if (definition.name in Object.prototype) {
    code.note(`Rename the tool \`${definition.name}\`: some AI SDK providers lose a name that every object has.`);
  }
  let strict: string | undefined;
  for (const [field, json] of [...fields, ...outerFields]) {
    if (field === "strict" && /^(true|false)$/.test(json)) strict = json;
    else code.note(`\`${field}\` is left out of the tools that have it.`);
  }
  const entries = [
    description !== undefined && `description: ${code.string(description)}`,
    `inputSchema: checked(${code.data(new RawJson(parameters), "    ")})`,
    strict && `strict: ${strict}`,
    `execute: ${name}`,
  ];
  return code.entry(definition.name, `tool(${code.object(entries, code.step)})`);
}

/** The same options that the page gives the AI SDK when it composes a request. */
function optionEntries(code: CodeWriter, plan: LoopPlan, { method, optionsKey }: SdkProvider): (string | false)[] {
  const { transcript, request, endpoint } = plan;
  const defaults = requiredDefaults(endpoint);
  const { maxOutputTokens = defaults.maxOutputTokens, temperature, reasoning, providerOptions } = callOptions(request);
  const own = { ...defaults.providerOptions?.[optionsKey], ...providerOptions?.[optionsKey] };
  const settings = {
    instructions: transcript.system || undefined,
    maxOutputTokens,
    temperature,
    reasoning,
    providerOptions: Object.keys(own).length > 0 ? { [optionsKey]: own } : undefined,
  };
  return [
    `model: provider${method}(${code.string(plan.model)})`,
    "messages",
    "tools",
    ...Object.entries(settings).map(
      ([name, value]) => value !== undefined && code.entry(name, code.data(value, code.step)),
    ),
    choiceEntry(code, plan),
    "stopWhen: isStepCount(MAX_TURNS)",
    'onToolExecutionStart: ({ toolCall }) => console.error(">", toolCall.toolName, toolCall.input)',
  ];
}

function choiceEntry(code: CodeWriter, { wire, transcript, fields }: LoopPlan): string | false {
  const { toolChoice } = settingsIn(transcript);
  const stated = fields.get(choiceFieldOf(wire));
  const allowedNames = stated?.at("functionCallingConfig", "allowedFunctionNames")?.items ?? [];
  const isUnknown = stated && !toolChoice && stated.at("functionCallingConfig", "mode")?.string !== "VALIDATED";
  if (isUnknown || allowedNames.length > 1) code.note("The AI SDK has no such tool choice, so any tool may be called.");
  if (!toolChoice || toolChoice === "auto") return false;
  if (toolChoice === "none") return 'toolChoice: "none"';
  code.note("The AI SDK throws if a server ignores the tool choice.");
  const onlyAllowed = allowedNames.length === 1 ? allowedNames[0]?.string : undefined;
  const toolName = toolChoice === "required" ? onlyAllowed : toolChoice.name;
  const first = code.data(toolName === undefined ? "required" : { type: "tool", toolName }, code.step);
  return `prepareStep: ({ stepNumber }) => ({ toolChoice: stepNumber === 0 ? ${first} : "auto" })`;
}

function loop({ streams }: LoopPlan, call: string): string {
  return lines(
    streams
      ? `const result = ${call};
for await (const part of result.stream) {
  if (part.type === "text-delta") process.stdout.write(part.text);
  if (part.type === "error") throw part.error;
}
console.log();`
      : `const result = await ${call};\nconsole.log(result.text);`,
    `if (${streams ? "(await result.finishReason)" : "result.finishReason"} === "tool-calls") {
  throw new Error(\`The model is still calling tools after \${MAX_TURNS} turns.\`);
}`,
  );
}
