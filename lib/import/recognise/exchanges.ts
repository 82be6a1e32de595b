import { readBaseUrl } from "@/lib/models/base-url";
import type { WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import type { Answer } from "./answers";
import { writeDraft } from "./draft";
import type { FoundExchange } from "./found";
import type { Question, Records } from "./question";
import { type Asked, type Dialect, readQuestion, translated } from "./requests";
import { isOllamaChatUrl, providerOfUrl, targetOf, wireOfUrl } from "./target";
import { fromMcp } from "./translate/mcp";
import { fromOtel } from "./translate/otel";

const DIALECTS: Record<Dialect, { format: string; description: string }> = {
  "ai-sdk": { format: "ai-sdk-messages", description: "AI SDK messages" },
  langchain: { format: "langchain-messages", description: "LangChain messages" },
  otel: { format: "otel-span", description: "an OpenTelemetry GenAI span" },
  mcp: { format: "mcp-traffic", description: "MCP traffic" },
  ollama: { format: "ollama-chat", description: "an Ollama chat" },
  "model-text": { format: "model-text", description: "a model's raw text" },
  neutral: { format: "tool-calls", description: "tool calls" },
};

const NOUNS = {
  request: "request",
  conversation: "message list",
  tools: "tool list",
  response: "response",
  stream: "stream",
  error: "error",
};

interface Pair {
  question?: Question;
  answer?: Answer;
}

/** Pairs each request with the answer after it, or with the one that has its batch id. */
export function exchangesOf(pieces: (Question | Answer | Records)[], provider: string | undefined): FoundExchange[] {
  const entries: (Pair | Records)[] = [];
  const byBatchId = new Map<string | undefined, Pair>();
  let latest: Pair | undefined;
  for (const piece of pieces) {
    if ("values" in piece) entries.push(piece);
    else if (piece.kind === "question") {
      latest = { question: piece };
      entries.push(latest);
      if (piece.facts.batchId) byBatchId.set(piece.facts.batchId, latest);
    } else {
      const pair = piece.facts.batchId ? byBatchId.get(piece.facts.batchId) : latest;
      if (pair && (!pair.answer || pair.answer.isDoubtful)) pair.answer = piece;
      else if (!addsNothing(piece, pair?.answer)) entries.push({ answer: piece });
    }
  }
  return entries.flatMap((entry) => {
    if ("values" in entry) return fromRecords(entry, provider);
    const { question, answer } = entry;
    const asked = question && readQuestion(question, { answeredIn: answer?.wire, provider });
    return [exchangeOf({ asked, answer, url: question?.facts.url ?? answer?.facts.url }, provider)];
  });
}

/** A traceback prints an error again, and a log has errors of its own. */
const addsNothing = (answer: Answer, earlier: Answer | undefined): boolean =>
  earlier !== undefined && answer.kind === "error" && (answer.isDoubtful || answer.text === earlier.text);

function fromRecords({ kind, values }: Records, provider: string | undefined): FoundExchange[] {
  if (kind === "mcp") {
    const translation = fromMcp(values);
    if (translation.messages.length === 0 && !translation.tools) return [];
    return [exchangeOf({ asked: translated(kind, translation, () => values[0].place) }, provider)];
  }
  return fromOtel(values).map(({ span, error, ...translation }) => {
    const answer: Answer | undefined = error && {
      kind: "error",
      text: writeDraft({ error: { message: error } }),
      facts: {},
      placeOf: () => error.place,
    };
    return exchangeOf({ asked: translated(kind, translation, () => span.place), answer }, provider);
  });
}

export function exchangeOf(
  { asked, answer, url }: { asked?: Asked; answer?: Answer; url?: string },
  provider: string | undefined,
): FoundExchange {
  const request = asked?.request;
  // The same error envelope serves several formats, so the request knows better.
  const answerWire = answer?.kind === "error" ? (request?.wire ?? wireOfUrl(url) ?? answer.wire) : answer?.wire;
  const wire = request?.wire ?? answerWire ?? wireOfUrl(url) ?? "openai-chat";
  const namesNoWire = asked?.dialect === "mcp" || (asked?.dialect === "neutral" && request?.holds === "tools");
  const target = targetOf({ wire: namesNoWire ? undefined : wire, url, model: asked?.model ?? answer?.model });
  // What was translated goes to the endpoint that takes Chat.
  const endpoint = isOllamaChatUrl(url) ? url?.replace("/api/chat", "/v1") : url;
  const stated = provider ?? providerOfUrl(url) ?? asked?.provider ?? answer?.provider;
  return {
    ...nameOf(wire, asked, answer),
    target: { ...target, provider: stated ?? target.provider },
    isStreamed: wire === "gemini" && url ? !url.includes(":generateContent") : undefined,
    baseUrl: endpoint && readBaseUrl(endpoint)?.masked.replace(/\?(?!.*api-version=).*/, ""),
    request,
    response: answer && {
      wire: answerWire ?? wire,
      text: answer.text,
      status: answer.facts.status,
      placeOf: answer.placeOf,
    },
  };
}

function nameOf(wire: WireId, asked?: Asked, answer?: Answer): Pick<FoundExchange, "format" | "description"> {
  const kind = asked?.request.holds ?? answer?.kind ?? "request";
  const name = WIRE_NAMES[wire];
  const plain = {
    format: `${wire}-${kind === "conversation" ? "messages" : kind}`,
    description: `${/^[AO]/.test(name) ? "an" : "a"} ${name} ${NOUNS[kind]}`,
  };
  if (!asked && answer?.dialect) return DIALECTS[answer.dialect];
  if (!asked) return answer?.wire || answer?.facts.url ? plain : { format: "error", description: "a provider's error" };
  const isNeutralList = asked.dialect === "neutral" && kind === "tools";
  const { format, description } = isNeutralList
    ? { format: "tools", description: "a tool list" }
    : asked.dialect
      ? DIALECTS[asked.dialect]
      : plain;
  return { format, description: answer ? `${description} with the ${NOUNS[answer.kind]} that followed` : description };
}
