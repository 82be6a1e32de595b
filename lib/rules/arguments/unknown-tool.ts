import { shortList } from "@/lib/schema/describe";
import { asCode } from "@/lib/schema/wording";
import { nearestName } from "../nearest-name";
import { quoted } from "../sentences";
import type { CallRule } from "./subject";

export const unknownTool: CallRule = {
  id: "arguments/unknown-tool",
  severity: "error",
  explanation:
    "A model predicts a tool's name like any other text, so it can misspell it, add a prefix such as `functions.`, or use a tool that the prompt mentions and the request does not offer. Answer with an error that lists the real names.",
  examples: { passing: [{ name: "search" }], failing: [{ name: "serach" }, { name: "functions.search" }] },
  find({ name, isOffered, offeredNames }) {
    if (isOffered || !offeredNames) return [];
    const called = name ? `There is no tool named ${quoted(name)}.` : "The call has no name.";
    const unprefixed = name.split(/[.:/]|__/).at(-1) ?? name;
    const nearest = offeredNames.includes(unprefixed) ? unprefixed : nearestName(name, offeredNames);
    const offered = shortList(offeredNames.map(asCode), "and");
    const message = [
      called,
      nearest && `The nearest name is ${asCode(nearest)}.`,
      `The model was offered ${offered || "no tools"}.`,
    ];
    const feedback = [
      called,
      nearest && `Did you mean ${asCode(nearest)}?`,
      offered ? `You can call ${offered}.` : "You have no tools.",
    ];
    return [{ message: message.filter(Boolean).join(" "), feedback: feedback.filter(Boolean).join(" ") }];
  },
};
