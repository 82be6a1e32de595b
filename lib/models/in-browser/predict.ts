import { asArray, asObject, asString, type JsonObject } from "@/lib/json/value";
import type { Runtime } from "./runtime";

/** What one chunk of the runtime's stream says. */
interface Step {
  text: string;
  /** In the shape of Chat's `logprobs.content`. */
  tokens: JsonObject[];
  finishReason?: string;
  usage?: unknown;
}

/** wllama cannot report a token, or a runner-up, that is part of a character. It fails the whole request. */
const SPLIT_CHARACTER = /invalid UTF-8|incomplete UTF-8/;

/** Continues the prompt. If probabilities cannot be reported at some point, the text goes on without them. */
export async function predict(
  runtime: Runtime,
  completion: JsonObject,
  signal: AbortSignal,
  onStep: (step: Step) => void,
): Promise<void> {
  let told = "";
  try {
    await runtime.complete(completion, signal, (chunk) => {
      const step = stepOf(chunk, runtime.vocabulary);
      told += step.text;
      onStep(step);
    });
  } catch (error) {
    if (!completion.n_probs || !SPLIT_CHARACTER.test((error as Error).message)) throw error;
    await runtime.complete({ ...completion, n_probs: 0 }, signal, (chunk) => {
      const step = stepOf(chunk, runtime.vocabulary);
      const repeated = step.text.slice(0, told.length);
      if (!told.startsWith(repeated)) throw error;
      told = told.slice(repeated.length);
      const text = step.text.slice(repeated.length);
      if (text || step.finishReason) onStep({ ...step, text });
    });
  }
}

function stepOf(chunk: unknown, vocabulary: string[]): Step {
  const { choices, usage } = asObject(chunk);
  const { text, logprobs, finish_reason } = asObject(asArray(choices)[0]);
  // Control tokens, such as the stop token, are reported with an id and no text.
  const spelled = (entry: unknown): JsonObject => {
    const { id, token, logprob } = asObject(entry);
    return { id, token: token || (vocabulary[Number(id)] ?? ""), logprob };
  };
  const tokens = asArray(asObject(logprobs).content).map((entry) => ({
    ...spelled(entry),
    top_logprobs: asArray(asObject(entry).top_logprobs).map(spelled),
  }));
  return { text: asString(text) ?? "", tokens, finishReason: asString(finish_reason), usage };
}
