import { isObject, tryParse } from "@/lib/json/value";
import type { CallRule } from "./subject";

export const doubleEncoded: CallRule = {
  id: "arguments/double-encoded",
  severity: "error",
  explanation:
    "The object was turned into JSON text twice, so parsing it once gives a string. A proxy or server that serialises arguments that are already text does this, and models copy it from their history. Find the layer that encodes again.",
  examples: {
    passing: ['{"query":"{\\"a\\":1}"}', '"cats"'],
    failing: ['"{\\"query\\":\\"cats\\"}"', '{\\"query\\":\\"cats\\"}'],
  },
  find({ text, source }) {
    // Without its outer quotes, the text is not JSON at all.
    let decoded = source ? source.string : tryParse(`"${text}"`);
    let json = "";
    while (typeof decoded === "string") [json, decoded] = [decoded, tryParse(decoded)];
    if (!isObject(decoded)) return [];
    const cause = source
      ? "The arguments must be an object. They are double-encoded: a string that holds the object's JSON."
      : "The arguments are not JSON: they are double-encoded, with every quote escaped.";
    return [
      {
        message: `${cause} Encode them only once.`,
        fix: { title: "Decode the arguments", edits: [{ op: "set", path: [], json }] },
        feedback: `${cause} Send the JSON object itself, without quoting or escaping it.`,
      },
    ];
  },
};
