import { Links } from "@/lib/schema/links";
import { ANTHROPIC_GUIDE, readIn } from "../../citations";
import { refusal } from "../audience";
import { ANTHROPIC, OPENAI, strictQueryOf } from "../examples";
import type { SchemaRule } from "../subject";
import { labelOf } from "../wording";

const TREE = { type: "array", items: { $ref: "#" } };

export const recursion: SchemaRule = {
  id: "schema/strict-recursion",
  severity: "error",
  explanation:
    "Anthropic's strict mode takes local references, but none that leads back to itself, as a tree's does. Write out as many levels as you need, or turn `strict` off.",
  appliesTo: "Strict tools at Anthropic",
  source: readIn(ANTHROPIC_GUIDE),
  examples: { passing: [strictQueryOf(TREE, OPENAI)], failing: [strictQueryOf(TREE, ANTHROPIC)] },
  find({ audience, root, isStrict }) {
    const schema = isStrict && root ? new Links(root).findRecursion() : undefined;
    if (!schema) return [];
    const refusals = refusal(
      audience,
      { anthropic: "documented" },
      `The tool is strict, but ${labelOf(schema)} refers to a schema that it is part of.`,
      "Write out a fixed number of levels, or turn `strict` off.",
    );
    return refusals.map((refused) => ({ ...refused, path: schema.pathTo("$ref") }));
  },
};
