import { quoted } from "../../sentences";
import { toolWith } from "../examples";
import type { SchemaRule } from "../subject";
import { tellingWords } from "./words";

const EMPTY_WORDS = tellingWords("todo tbd fixme description here helper does do stuff things something none call run");

export const description: SchemaRule = {
  id: "schema/description",
  severity: "hint",
  explanation:
    "The name and the description are all that a model has when it chooses a tool. Say what the tool does, when to use it and what it returns, as you would to a new colleague.",
  examples: {
    passing: [toolWith({ description: "Search the help centre." }), toolWith({ description: "ヘルプ記事を探す" })],
    failing: [
      toolWith({ description: undefined }),
      toolWith({ description: "The search tool." }),
      toolWith({ description: "TODO" }),
    ],
  },
  find({ definition: { name, description: text = "" }, body, bodyPath }) {
    const path = [...bodyPath, body.at("description") ? "description" : "name"];
    const advice = "Say what it does, when to use it and what it returns.";
    if (!text.trim()) return [{ message: `${quoted(name)} has no description. ${advice}`, path }];
    if (!isVague(name, text)) return [];
    return [{ message: `The description of ${quoted(name)} says no more than its name. ${advice}`, path }];
  },
};

/** A longer name can say enough by itself. */
const LONGEST_VAGUE = 2;

export function isVague(name: string, text: string): boolean {
  const named = tellingWords(name);
  const words = [...tellingWords(text)].filter((word) => !EMPTY_WORDS.has(word));
  return words.length <= LONGEST_VAGUE && words.every((word) => named.has(word));
}
