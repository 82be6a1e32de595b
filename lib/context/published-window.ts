import * as published from "gpt-tokenizer/models";
import { readBaseUrl } from "@/lib/models/base-url";
import type { ContextWindow } from "@/lib/models/context-window";
import { modelOf } from "@/lib/session/connection";
import type { Connection } from "@/lib/session/types";

const SPECIFICATIONS = new Map(
  Object.entries(published as Record<string, { context_window?: number; max_input_tokens?: number }>),
);

/** OpenAI's list of models has no limits, so these come from its published figures, for exact ids at its own address. */
export function publishedWindow(connection: Connection): ContextWindow | undefined {
  const origin = connection.kind === "endpoint" && readBaseUrl(connection.baseUrl)?.origin;
  if (origin !== "https://api.openai.com") return undefined;
  const { context_window, max_input_tokens } = SPECIFICATIONS.get(modelOf(connection)) ?? {};
  if (max_input_tokens) return { tokens: max_input_tokens, isInputOnly: true };
  return context_window ? { tokens: context_window } : undefined;
}
