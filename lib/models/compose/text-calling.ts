import { FINAL_INTENT, type TextCalling, textCallingOf } from "@/lib/session/calling";
import { argumentsString } from "@/lib/wire/request-writer";
import { resultsAsText, turnAsText } from "@/lib/wire/text-calls/as-text";
import type { SentEntry } from "./history";
import { intentSchema } from "./intent-schema";
import type { RequestPlan } from "./plan";
import { promptTemplateOf, toolPrompt } from "./tool-prompt";

/** The plan of a request that has no tools API in it: the tools, the calls and the results are all text. */
export function withToolsAsText(plan: RequestPlan): RequestPlan {
  const { settings, tools, system } = plan;
  const calling = textCallingOf(settings);
  if (!calling) return plan;
  const isStructured = calling.kind === "structured";
  if (isStructured && tools.some(({ name }) => name === FINAL_INTENT)) {
    throw new Error(
      `In structured output, \`${FINAL_INTENT}\` is the intent that answers. Rename the tool of that name.`,
    );
  }
  const prompt = isStructured || tools.length > 0 ? toolPrompt(calling, settings, tools) : "";
  return {
    ...plan,
    settings: { ...settings, toolChoice: undefined, parallelCalls: undefined },
    system: [system, prompt].filter(Boolean).join("\n\n"),
    tools: [],
    history: plan.history.map((entry) => entryAsText(entry, calling)),
    replySchema: isStructured ? intentSchema(tools, settings) : undefined,
    changes: [...plan.changes, ...changesOf(plan, calling)],
  };
}

function entryAsText(entry: SentEntry, calling: TextCalling): SentEntry {
  if (entry.kind === "foreign") {
    const calls = entry.calls.map((call) => ({ name: call.name, argumentsText: argumentsString(call) }));
    return { ...entry, text: turnAsText(calling, entry.text, calls), calls: [] };
  }
  if (entry.kind !== "results") return entry;
  const images = entry.results.flatMap((result) => result.images ?? []);
  return { kind: "user", text: resultsAsText(entry.results), ...(images.length > 0 && { images }), turns: entry.turns };
}

function changesOf({ settings, tools, history }: RequestPlan, { kind }: TextCalling): string[] {
  const listsTools = /\{\{\s*tools\s*\}\}/.test(promptTemplateOf(settings, kind));
  const applying: [boolean, string][] = [
    [
      tools.length > 0 && listsTools,
      "The tools go at the end of the system prompt, each as its name, description and schema.",
    ],
    [
      tools.length > 0 && !listsTools,
      "The tool prompt has no `{{tools}}`, so it does not tell the model of the tools.",
    ],
    [history.some((entry) => entry.kind === "results"), "Results go back as a user's message."],
    [
      settings.parallelCalls === false || (settings.toolChoice ?? "auto") !== "auto",
      "Tool choice and parallel calls are sentences in the prompt, which a model can ignore.",
    ],
    [
      kind === "structured" &&
        history.some((entry) => entry.kind === "foreign" && entry.text !== "" && entry.calls.length > 0),
      "What an earlier turn said beside its call is left out, since a reply is one object.",
    ],
    [
      kind === "structured" && history.some((entry) => entry.kind === "foreign" && entry.calls.length > 1),
      "Earlier parallel calls go back as several objects in one reply, which the prompt does not allow.",
    ],
  ];
  return applying.filter(([applies]) => applies).map(([, sentence]) => sentence);
}
