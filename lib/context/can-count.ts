import type { Connection } from "@/lib/session/types";

/** Why a connection has no counting endpoint. Undefined if its format has one. */
export function whyNoCounting({ kind, wire }: Connection): string | undefined {
  if (kind === "simulated") return "The simulated model has no counting endpoint.";
  if (kind === "browser") return "A model in this browser has no counting endpoint. Each reply reports its count.";
  if (wire !== "openai-chat") return undefined;
  return "Chat Completions has no counting endpoint. OpenAI Responses, Anthropic Messages and Gemini have one.";
}
