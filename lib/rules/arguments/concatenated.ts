import { isObject, tryParse } from "@/lib/json/value";
import { REPORTS, readIn } from "../citations";
import type { CallRule } from "./subject";
import { splitAtTopLevel } from "./top-level";

export const concatenated: CallRule = {
  id: "arguments/concatenated",
  severity: "error",
  explanation:
    "Several JSON objects were run together. Either the model packed parallel calls into one, or a server streamed them under one index, or it sent the arguments twice. Compare the frames to tell which, and try turning off parallel calls.",
  source: readIn(REPORTS),
  examples: {
    passing: ['{"query":"}{"}', '{"query":"cats"} Done.'],
    failing: ['{"query":"cats"}{"query":"dogs"}', '{}{"query":"cats"}', '{"query":"cats"},\n{"query":"do'],
  },
  find({ text, problem }) {
    if (!problem) return [];
    const { closed, rest } = splitAtTopLevel(text);
    const [first = "", ...others] = [...closed, rest];
    const following = others.filter((piece) => /^,?\s*\{/.test(piece));
    if (following.length === 0 || !isObject(tryParse(first))) return [];
    const cause = `The arguments are not JSON: they are ${following.length + 1} objects run together.`;
    return [
      {
        message: `${cause} Each call needs one object of its own.`,
        feedback: `${cause} Send one JSON object, and make a separate call for each of the others.`,
      },
    ];
  },
};
