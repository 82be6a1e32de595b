import type { RuleEntry } from "./rule";

/** Raised while an API description is turned into tools. */
export const OPENAPI_RULES = {
  reference: {
    id: "openapi/reference",
    severity: "warning",
    explanation:
      "A `$ref` leads to another file or a URL, which is never fetched, or to nothing. The rest is imported without what it stands for. Mend the reference, or bundle the description into one file first.",
  },
  "left-out": {
    id: "openapi/left-out",
    severity: "warning",
    explanation:
      "A part of the description is not in the tools, because it is malformed, written twice or too large. Mend it, or import a smaller part of the description.",
  },
  changed: {
    id: "openapi/changed",
    severity: "hint",
    explanation:
      "The tool differs from the operation on purpose: a name was made legal, the body has a property to itself, or something that a model should not write is left out. The code that calls the API has to map it back.",
  },
} satisfies Record<string, RuleEntry>;
