import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { asArray, asNumber, asObject, tryParse } from "@/lib/json/value";
import { clipped } from "@/lib/schema/wording";
import type { McpMessage } from "@/lib/session/types";
import { LostConnection, WireFault } from "./recording";

const QUOTED_LINES = 4;
const QUOTED_LENGTH = 240;

/** Why work with a server failed, followed by the last that it wrote outside the protocol. */
export function explainFailure(error: unknown, messages: readonly McpMessage[]): string {
  const stray = messages.filter(isStray).map(({ text }) => oneLine(text));
  const lastLines = [...new Set(stray)].slice(-QUOTED_LINES);
  return causeOf(error) + (lastLines.length > 0 ? ` It wrote:\n${lastLines.join("\n")}` : "");
}

/** Servers meet a session that they have forgotten with 404, as the protocol asks, or with 400. */
export function endsConnection(error: unknown): boolean {
  return error instanceof LostConnection || (error instanceof SdkHttpError && [400, 404].includes(error.data.status));
}

export function isInvalidResult(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.InvalidResult;
}

function isStray({ from, text }: McpMessage): boolean {
  if (from !== "server") return from === "stdout" || from === "stderr";
  const { jsonrpc, id } = asObject(tryParse(text));
  return jsonrpc === undefined || id === null;
}

function oneLine(text: string): string {
  return clipped(text, QUOTED_LENGTH).replace(/\s+/g, " ").trim();
}

function causeOf(error: unknown): string {
  if (error instanceof WireFault) return error.message;
  if (error instanceof SdkHttpError) return statusWords(error.data.status);
  if (error instanceof ProtocolError) return `It answered with the error ${error.code}: ${oneLine(error.message)}`;
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) {
    const seconds = (asNumber(asObject(error.data).timeout) ?? 0) / 1000;
    return `It gave no answer within ${seconds} s.`;
  }
  const isRubbish = error instanceof SyntaxError || asArray(asObject(error).issues).length > 0;
  return isRubbish
    ? "Its answer is not JSON-RPC."
    : `Its answer is not valid MCP: ${oneLine(firstIssueIn((error as Error).message))}`;
}

/** The official client puts its validator's whole report, as JSON, after a sentence. */
function firstIssueIn(message: string): string {
  const [issue] = asArray(tryParse(message.slice(message.indexOf(": [") + 1)));
  const { path, message: words } = asObject(issue);
  return words === undefined ? message : `at \`${["result", ...asArray(path)].join(".")}\`: ${words}.`;
}

function statusWords(status: number): string {
  const answered = `It answered with HTTP ${status}.`;
  if (status === 401 || status === 403) return `${answered} It needs a credential as a header, or another one.`;
  if (status === 404 || status === 405) {
    return `${answered} It has forgotten this connection, or this is not its Streamable HTTP address, which often ends in \`/mcp\`.`;
  }
  return answered;
}
