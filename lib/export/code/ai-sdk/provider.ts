import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { choiceFieldOf } from "../loop/forced-choice";
import { isFromSettings, type LoopPlan } from "../loop/plan";
import { headersCode, keyCode, queryCode } from "../loop/target";
import { type CodeWriter, lines, paragraphs } from "../syntax/code-writer";
import { type PackageName, urlWithQuery } from "../typescript/frame";

export interface SdkProvider {
  packageName: PackageName;
  factory: string;
  /** Its key in `providerOptions`. */
  optionsKey: string;
  /** What makes a model of it. */
  method: string;
  /** How its requests differ from the page's. */
  changes: string;
}

const OPENAI = { packageName: "@ai-sdk/openai", factory: "createOpenAI", optionsKey: "openai" } as const;
const OPENAI_CHANGES = "It wraps an error result in `error`, and takes `propertyNames` and lookarounds out of schemas.";

export function providerOf({ wire, endpoint }: LoopPlan): SdkProvider {
  if (wire === "anthropic") {
    const changes =
      "It asks for arguments to be streamed eagerly, may rewrite the schemas of strict tools, and takes the tools away if the choice is `none`.";
    return {
      packageName: "@ai-sdk/anthropic",
      factory: "createAnthropic",
      optionsKey: "anthropic",
      method: "",
      changes,
    };
  }
  if (wire === "gemini") {
    const changes = "It wraps each result in `name` and `content`, and continues a turn that ends with `CONTINUATION`.";
    return { packageName: "@ai-sdk/google", factory: "createGoogle", optionsKey: "google", method: "", changes };
  }
  if (wire === "openai-responses") {
    return {
      ...OPENAI,
      method: ".responses",
      changes: `${OPENAI_CHANGES} It sends \`strict: false\` where that is unset.`,
    };
  }
  if (endpoint.provider === "openai")
    return { ...OPENAI, method: ".chat", changes: `${OPENAI_CHANGES} It sends no reasoning back.` };
  return {
    packageName: "@ai-sdk/openai-compatible",
    factory: "createOpenAICompatible",
    optionsKey: "compatible",
    method: "",
    changes: "It sends reasoning back as `reasoning_content`, and drops `reasoning_details`.",
  };
}

export function providerCode(code: CodeWriter, plan: LoopPlan, { factory, optionsKey }: SdkProvider): string {
  const { target, sdkBody } = plan;
  const headers = headersCode(code, target.headers);
  const ownFetch = fetchCode(code, plan);
  const isCompatible = optionsKey === "compatible";
  const options = code.object([
    isCompatible && `name: "${optionsKey}"`,
    `baseURL: ${code.template(target.root)}`,
    `apiKey: ${keyCode(code, target)}`,
    headers && `headers: ${headers}`,
    isCompatible && sdkBody.stream_options !== undefined && "includeUsage: true",
    ownFetch && "fetch: fetchWithExtras",
  ]);
  return paragraphs(ownFetch, `const provider = ${factory}(${options});`);
}

/** The AI SDK has no option for a query, or for fields that it does not know. */
function fetchCode(code: CodeWriter, plan: LoopPlan): string | undefined {
  const query = queryCode(code, plan.target);
  const extras = extraEntries(code, plan);
  if (!query && extras.length === 0) return undefined;
  const url = query ? "url" : "input";
  return lines(
    "/** Adds what the AI SDK has no option for. */",
    "const fetchWithExtras: typeof fetch = (input, init) => {",
    query && urlWithQuery(query),
    extras.length > 0 && `  const body = ${code.object(["...JSON.parse(String(init?.body))", ...extras], code.step)};`,
    `  return fetch(${url}, ${extras.length > 0 ? "{ ...init, body: JSON.stringify(body) }" : "init"});`,
    "};",
  );
}

/** The fields in which the page's request differs from what the AI SDK writes for the same settings. */
function extraEntries(code: CodeWriter, plan: LoopPlan): string[] {
  const { wire, fields, sdkBody, streams } = plan;
  const ownFields = [
    "model",
    "stream",
    "tools",
    choiceFieldOf(wire),
    HISTORY_FIELDS[wire],
    ...(streams ? [] : ["stream_options"]),
  ];
  const changed = [...fields].filter(
    ([field, value]) => !ownFields.includes(field) && !isFromSettings(plan, field, value),
  );
  const removed = Object.keys(sdkBody).filter(
    (field) => !ownFields.includes(field) && !fields.has(field) && JSON.stringify(sdkBody[field]) !== "{}",
  );
  return [
    ...changed.map(([field, value]) => code.entry(field, code.literal(value, "    "))),
    ...removed.map((field) => code.entry(field, "undefined")),
  ];
}
