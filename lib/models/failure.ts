import { TOO_DEEP } from "@/lib/json/depth";
import { MAX_BYTES_LABEL } from "@/lib/session/limits";
import type { Connection, ModelTurn, StoredResponse } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import type { ProviderError, Reading } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { findProvider } from "./providers";

export interface Failure {
  title: string;
  /** What the provider, the relay or the browser said, unchanged. */
  words?: string;
  advice: string;
}

export const NO_CREDIT = "The account has no credit left. Check its billing.";
const LONGEST_BODY_QUOTE = 600;

/** Why a model turn cannot be continued from, if it cannot. */
export function failureOf(turn: ModelTurn): Failure | undefined {
  const { ending, response } = turn.exchange;
  const { connection } = turn.setup;
  if (ending.kind !== "complete" || !response) return transportFailure(turn);
  const reading = readingOf(turn);
  if (connection.kind === "browser" && reading.error) return browserFailure(reading.error);
  if (response.status >= 300) {
    const words = providerWords(reading, response);
    return {
      title: `The provider answered ${response.status}`,
      words,
      advice: statusAdvice(response, words, connection),
    };
  }
  if (reading.error && response.status === 0) {
    const words = providerWords(reading, response);
    const advice =
      turn.parent === null
        ? "An error alone does not show its cause. Import it together with its request, and the rules look for the fault there."
        : "Problems lists what was found in the paste.";
    return { title: "The provider reported an error", words, advice };
  }
  if (reading.error) {
    const advice = "The status was 200 and the error came afterwards. What arrived before it is kept.";
    return { title: "The provider reported an error in its response", words: providerWords(reading, response), advice };
  }
  if (reading.oddities?.["too-deep"]) {
    const advice = `Its ${TOO_DEEP}. Wire has the text as it came.`;
    return { title: "The response was not read in full", advice };
  }
  if (reading.parts.length === 0 && reading.finishReason === undefined) {
    const advice = `Check that the base URL is right and that the server speaks ${WIRE_NAMES[connection.wire]}.`;
    return { title: "The response holds no model turn", words: providerWords(reading, response), advice };
  }
  if (reading.ended || reading.finishReason !== undefined) return undefined;
  const advice = "There was no finish reason and no closing event. A proxy's time limit is a common cause.";
  return { title: "The stream ended early", advice };
}

export function providerWords({ error }: Reading, { body }: Pick<StoredResponse, "body">): string {
  if (!error) return body.slice(0, LONGEST_BODY_QUOTE).trim();
  return error.detail ? `${error.message}\n${error.detail}` : error.message;
}

function browserFailure({ code, message: words }: ProviderError): Failure {
  switch (code) {
    case "context_length_exceeded":
      return {
        title: "The request does not fit the model's window",
        words,
        advice: "Switch off some tools, shorten a result, or start a new conversation.",
      };
    case "template_ignores_tools":
      return {
        title: "This model would never see the tools",
        words,
        advice: "Switch to prompted or structured calling, which put the tools in the prompt, or load another model.",
      };
    case "invalid_request":
      return {
        title: "The model in this browser refused the request",
        words,
        advice: "Change the request, and retry.",
      };
    default:
      return {
        title: "The model in this browser failed",
        words,
        advice: "Retry, or change what the message names. If memory ran out, close other tabs or load a smaller model.",
      };
  }
}

function transportFailure({ exchange, setup }: ModelTurn): Failure {
  const words = exchange.ending.detail;
  switch (exchange.ending.kind) {
    case "stopped":
      return { title: "Stopped", advice: "What had arrived is kept. Retry asks again from the start." };
    case "interrupted":
      return {
        title: "Interrupted",
        advice:
          "The page was closed or reloaded before this response ended, or another tab is still receiving it. What had been saved is kept.",
      };
    case "dropped":
      return {
        title: "The connection broke in mid-response",
        words,
        advice: "What arrived is kept. Check the server and your network.",
      };
    case "too-large":
      return {
        title: `The response passed the limit of ${MAX_BYTES_LABEL}`,
        advice: "The start is kept. Set a token limit.",
      };
    case "blocked":
      return { title: "Blocked by CORS", words, advice: corsAdvice(setup.connection) };
    default:
      return { title: "No connection", words, advice: connectionAdvice(exchange.request.relayed) };
  }
}

export function corsAdvice(connection: Connection): string {
  const own = connection.kind === "endpoint" ? findProvider(connection.provider)?.corsAdvice : undefined;
  const fix = own ?? "Allow this page's origin on the server.";
  return `The server answers a plain request, but does not let this page call it. ${fix} Or start \`toolfiddle --base-url URL --model ID\`, which relays the request.`;
}

export function connectionAdvice(relayed: boolean): string {
  if (relayed) return "Check that the server is running at this address, and that `toolfiddle` is still running.";
  return "Check that the server is running and the base URL is right. A page on HTTPS can use plain HTTP only for localhost.";
}

function statusAdvice({ status, headers }: StoredResponse, words: string, connection: Connection): string {
  // Google and xAI answer a bad key with 400.
  if (status === 401 || (status === 400 && /\bapi[ _-]?key\b/i.test(words))) {
    return "The key is missing or was refused. Enter it in the model settings.";
  }
  if (status === 400 && words.includes("bound to a different conversation")) {
    return "A thinking block is bound to all that came before it, and some of that has changed. Undo the change, or retry the first model turn after it.";
  }
  if (status === 402) return NO_CREDIT;
  if (status === 403) return "This key may not use this model, or not from here. Check its permissions.";
  if (status === 404) {
    const model = connection.kind === "endpoint" ? ` \`${connection.model}\`` : "";
    return `Check the model id${model} and the base URL, which usually ends in \`/v1\`.`;
  }
  if (status === 429) {
    const wait = headers.find(([name]) => name === "retry-after")?.[1];
    const when = wait && /^[\d.]+$/.test(wait) ? `Wait ${wait} s, as \`retry-after\` asks` : "Wait a moment";
    return `A rate limit or quota was reached. ${when}, then retry. Nothing is retried for you.`;
  }
  if (status >= 500) return "The fault is on the server's side. Retry in a moment, or look at its logs.";
  return "The request was refused. Compare the message with the request in Wire, change the tools or settings, and retry.";
}
