import { asNumber, asObject, type JsonObject } from "@/lib/json/value";

export interface ContextWindow {
  tokens: number;
  /** The answer has a limit of its own, and takes no room in this one. */
  isInputOnly?: boolean;
}

const positive = (value: unknown): number | undefined => ((asNumber(value) ?? 0) > 0 ? asNumber(value) : undefined);

/** What an entry in an endpoint's list of models says of its window, if anything. */
export function listedWindow(model: JsonObject): ContextWindow | undefined {
  const inputLimit = positive(model.inputTokenLimit);
  if (inputLimit) return { tokens: inputLimit, isInputOnly: true };
  const spellings = [
    model.max_input_tokens, // Anthropic
    model.context_length, // OpenRouter
    model.context_window, // Groq
    model.max_context_length, // Mistral
    model.max_model_len, // vLLM
    asObject(model.meta).n_ctx, // llama.cpp, whose `n_ctx_train` is not what the server was started with
  ];
  const tokens = spellings.map(positive).find(Boolean);
  return tokens ? { tokens } : undefined;
}
