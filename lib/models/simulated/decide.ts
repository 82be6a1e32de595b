import { asArray, asObject } from "@/lib/json/value";
import type { RequestView } from "@/lib/wire/request-view";
import { answerFrom } from "./answer";
import { termsOf, wordsIn } from "./words";

export interface Decision {
  reasoning: string;
  text: string;
  calls: { name: string; argumentsText: string }[];
}

export function decide({ history, tools }: RequestView): Decision {
  const last = history.at(-1);
  if (last?.kind !== "user") return { reasoning: "I retell the results.", text: answerFrom(history), calls: [] };
  const terms = new Set(termsOf(last.text));
  const tool = tools.find(({ name }) => termsOf(name).some((term) => terms.has(term)));
  if (!tool) return { reasoning: "No tool fits.", text: "I am a simulation, and none of my tools fits.", calls: [] };
  const words = wordsIn(last.text).slice(1);
  const values = Object.entries(asObject(asObject(tool.schema).properties)).map(([key, property]) => {
    const options = asArray(asObject(property).enum);
    return [key, words.find(({ text, lower }) => (options.length ? options.includes(lower) : text !== lower))?.text];
  });
  const calls = [{ name: tool.name, argumentsText: JSON.stringify(Object.fromEntries(values)) }];
  return { reasoning: "The message names this tool.", text: "", calls };
}
