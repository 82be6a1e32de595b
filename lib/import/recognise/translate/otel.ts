import { Derived, type Draft } from "../draft";
import type { Pasted } from "../pasted";
import { asText, ChatMessage, chatCall, chatResult, chatTool, type Translation } from "./chat";
import { type Attributes, attributesOf, entriesOf } from "./otel-attributes";
import { fromEntry, fromEvent, fromOtelMessage, fromOtelParts } from "./otel-messages";

interface SpanTranslation extends Translation {
  span: Pasted;
  /** Why the request failed, in the provider's words. */
  error?: Pasted;
}

const PROVIDER_NAMES: [RegExp, string][] = [
  [/^anthropic$/i, "anthropic"],
  [/^(gcp\.|google|gemini|vertex)/i, "google"],
  [/^mistral/i, "mistral"],
  [/^groq$/i, "groq"],
  [/^deepseek$/i, "deepseek"],
  [/^openrouter$/i, "openrouter"],
  [/^ollama$/i, "ollama"],
  // `openai` is left out: it names the client library, whichever server that was pointed at.
];

/** One conversation for each request to a model. Spans of tools are used only when there is none. */
export function fromOtel(records: Pasted[]): SpanTranslation[] {
  const translations: SpanTranslation[] = [];
  /** Logged events are separate records, and a reply ends their request. */
  let logged: SpanTranslation | undefined;
  for (const record of records) {
    const event = fromEvent(record);
    if (!event) {
      translations.push(fromSpan(record));
      continue;
    }
    if (!logged) {
      logged = { span: record, messages: [] };
      translations.push(logged);
    }
    logged.messages.push(event.message);
    if (event.isReply) logged = undefined;
  }
  const requests = translations.filter(({ messages, tools }) => messages.length > 0 || tools);
  const [span] = records;
  const executions = requests.length > 0 ? [] : records.flatMap(fromToolSpan);
  return span && executions.length > 0 ? [{ span, messages: executions }] : requests;
}

function fromSpan(span: Pasted): SpanTranslation {
  const events = span.list("events");
  const attributes: Attributes = new Map([...events, span].flatMap((record) => [...attributesOf(record)]));
  const listed = (...keys: string[]): Pasted[] => keys.flatMap((key) => attributes.get(key)?.data.items ?? []);
  const spellings: (() => Draft[])[] = [
    () => listed("gen_ai.input.messages", "gen_ai.output.messages").flatMap(fromOtelMessage),
    () => [
      ...entriesOf(attributes, "gen_ai.prompt").map((entry) => fromEntry(entry, "user")),
      ...entriesOf(attributes, "gen_ai.completion").map((entry) => fromEntry(entry, "assistant")),
    ],
    () => [...events, ...listed("events")].flatMap((event) => fromEvent(event)?.message ?? []),
    () => listed("gen_ai.prompt", "gen_ai.completion").flatMap(fromOtelMessage),
  ];
  const messages = spellings.map((read) => read()).find((read) => read.length > 0) ?? [];
  const providerName = (attributes.get("gen_ai.provider.name") ?? attributes.get("gen_ai.system"))?.text ?? "";
  return {
    span,
    messages: [...instructionsOf(attributes), ...messages],
    tools: toolsOf(attributes),
    model: (attributes.get("gen_ai.request.model") ?? attributes.get("gen_ai.response.model"))?.source.string,
    provider: PROVIDER_NAMES.find(([name]) => name.test(providerName))?.[1],
    error: errorOf(span, attributes),
  };
}

function instructionsOf(attributes: Attributes): Draft[] {
  const given = attributes.get("gen_ai.system_instructions");
  if (!given) return [];
  return fromOtelParts(given, "system", given.data.type === "array" ? given.data.items : [given]);
}

function toolsOf(attributes: Attributes): Draft[] | undefined {
  const defined = attributes.get("gen_ai.tool.definitions")?.data;
  if (defined?.type === "array") return defined.items.map((tool) => chatTool(tool.data));
  const flattened = entriesOf(attributes, "llm.request.functions").map(({ origin, fields }) => {
    const schema = fields.get("parameters") ?? fields.get("input_schema") ?? fields.get("arguments");
    const definition = { name: fields.get("name"), description: fields.get("description"), parameters: schema?.data };
    return new Derived(origin, { type: "function", function: definition });
  });
  return flattened.length > 0 ? flattened : undefined;
}

function errorOf(span: Pasted, attributes: Attributes): Pasted | undefined {
  const status = span.field("status");
  const hasFailed = /^2$|ERROR$/.test(status?.field("status_code", "code")?.text ?? "");
  return hasFailed ? (attributes.get("exception.message") ?? status?.field("description", "message")) : undefined;
}

function fromToolSpan(span: Pasted): Draft[] {
  const attributes = attributesOf(span);
  const name = attributes.get("gen_ai.tool.name");
  if (!name) return [];
  const id = attributes.get("gen_ai.tool.call.id");
  const given = attributes.get("gen_ai.tool.call.arguments");
  const error = errorOf(span, attributes);
  const result = attributes.get("gen_ai.tool.call.result") ?? error;
  const turn = new ChatMessage(span, "assistant");
  turn.calls.push(chatCall(span, id, name, given ? asText(given) : "{}"));
  turn.results.push(chatResult(span, id, result && asText(result), error !== undefined));
  return turn.messages;
}
