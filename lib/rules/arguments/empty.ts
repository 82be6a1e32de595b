import { readIn } from "../citations";
import type { CallRule } from "./subject";

export const empty: CallRule = {
  id: "arguments/empty",
  severity: "error",
  explanation:
    "Some models and servers send no text at all for a call without arguments, and `JSON.parse` throws on that. Read empty text as `{}` in your client. In Anthropic's stream, empty text is normal and is not reported.",
  appliesTo: "OpenAI's formats",
  source: readIn("recorded streams"),
  examples: { passing: ["{}"], failing: ["", " "] },
  find({ text }) {
    if (text.trim() !== "") return [];
    return [
      {
        message: "The arguments are not JSON: they are empty, where a call without arguments has `{}`.",
        fix: { title: "Write `{}`", edits: [{ op: "set", path: [], json: "{}" }] },
        feedback: "The arguments are empty. Send one JSON object with the tool's parameters, or `{}` if it has none.",
      },
    ];
  },
};
