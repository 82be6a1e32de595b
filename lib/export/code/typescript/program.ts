import { asObject, tryParse } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import type { Note } from "../kinds";
import { writeImplementations } from "../loop/implementations";
import { leakingVariables, nativeRequest } from "../loop/native-request";
import type { LoopPlan, PlannedTool } from "../loop/plan";
import type { Writing } from "../loop/writing";
import { lines } from "../syntax/code-writer";
import { TypeScriptWriter } from "../syntax/typescript-writer";
import { anthropicSdk } from "./anthropic";
import { typeScriptProgram } from "./frame";
import { geminiSdk } from "./gemini";
import { chatSdk, responsesSdk } from "./openai";
import type { TypeScriptSdk } from "./sdk";

const SDKS: Record<WireId, TypeScriptSdk> = {
  "openai-chat": chatSdk,
  "openai-responses": responsesSdk,
  anthropic: anthropicSdk,
  gemini: geminiSdk,
};

/** The loop on the provider's own SDK. */
export function writeTypeScript(plan: LoopPlan, note: Note): string {
  const code = new TypeScriptWriter(note);
  const sdk = SDKS[plan.wire];
  const request = nativeRequest(plan, note);
  const writing = { code, plan, request };
  const implementations = writeImplementations(code, plan.tools);
  const pairs = implementations.map(({ tool, name }) => `[${code.string(tool.definition.name)}, ${name}]`);
  const leaking = leakingVariables(plan);
  const setup = [
    leaking.length > 0 &&
      lines("// The SDK would send these to any host.", ...leaking.map((name) => `delete process.env.${name};`)),
    sdk.client(writing),
    typedList("tools", sdk.types.tool, code.data(request.tools), toolsFit(plan)),
    request.builtInTools.length > 0 && `const builtInTools: any[] = ${code.data(request.builtInTools)};`,
    request.extraBody &&
      `// Sent as they are, whether or not the SDK knows them.\nconst extraBody: {} = ${code.data(request.extraBody)};`,
    typedList("messages", sdk.types.message, code.data(request.history), messagesFit(plan)),
    ...implementations.map((implementation) => implementation.code),
    `const implementations = new Map<string, (args: Args) => Promise<unknown>>(${code.list("[", pairs, "]")});`,
  ];
  return typeScriptProgram(code, plan, {
    packages: [sdk.packageName],
    imports: [sdk.imports],
    setup,
    loop: [callTool(sdk), sdk.callModel(writing), loop(sdk, writing)],
  });
}

/** The SDK's types know only some of what an API takes, so data that may go beyond them is cast. */
function typedList(name: string, type: string, literal: string, fits: boolean): string {
  return fits ? `const ${name}: ${type}[] = ${literal};` : `const ${name} = ${literal} as unknown as ${type}[];`;
}

function toolsFit({ wire, tools }: LoopPlan): boolean {
  return tools.every(({ definition: { fields, outerFields, parameters = "" } }: PlannedTool) => {
    const isStrict = ([field, json]: [string, string]): boolean => field === "strict" && /^(true|false)$/.test(json);
    if (outerFields.length > 0 || !fields.every(isStrict)) return false;
    if (wire === "openai-responses") return fields.length > 0;
    if (wire !== "anthropic") return true;
    const { type, required = [] } = asObject(tryParse(parameters));
    return type === "object" && Array.isArray(required) && required.every((name) => typeof name === "string");
  });
}

function messagesFit({ request, transcript }: LoopPlan): boolean {
  const isWrittenByUs = request.history.every(({ kind }) => kind === "user") && !request.baseRequest;
  return isWrittenByUs && transcript.messages.every(({ parts }) => parts.every(({ kind }) => kind === "text"));
}

function callTool({ schema, hasArgumentsText, takesObjects }: TypeScriptSdk): string {
  const success = takesObjects
    ? `const isObject = result instanceof Object && !Array.isArray(result);
    return isObject ? { ...result } : { output: result };`
    : 'return { content: typeof result === "string" ? result : JSON.stringify(result), isError: false };';
  return `/** Whatever goes wrong goes back to the model, which can then try again. */
async function callTool(name: string, ${hasArgumentsText ? "json: string" : "args: unknown"}) {
  console.error(\`> \${name}(\${${hasArgumentsText ? "json" : "JSON.stringify(args)"}})\`);
  try {
    const run = implementations.get(name);
    if (!run) throw new Error(\`There is no tool named \${name}.\`);
    const schema = ${schema};
    const result = await run(validate(${hasArgumentsText ? 'JSON.parse(json || "{}")' : "args"}, schema ?? {}));
    ${success}
  } catch (error) {
    const message = (error as Error).message ?? String(error);
    return ${takesObjects ? "{ error: message }" : "{ content: message, isError: true }"};
  }
}`;
}

function loop(sdk: TypeScriptSdk, { plan }: Writing): string {
  return `for (let turn = 1; ; turn++) {
  if (turn > MAX_TURNS) throw new Error(\`The model is still calling tools after \${MAX_TURNS} turns.\`);
  const reply = await callModel(${plan.forced ? "turn" : ""});
${sdk.turn}
}
console.log();`;
}
