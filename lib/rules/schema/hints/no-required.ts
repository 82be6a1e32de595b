import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { TEXT, toolWith } from "../examples";
import type { SchemaRule } from "../subject";
import { hasBooleanRequired } from "../validity/boolean-required";
import { isStrayRequired } from "../validity/not-a-schema";

const withQuery = (query: object, required?: string[]): object => ({
  parameters: { type: "object", properties: { query }, required },
});

export const noRequired: SchemaRule = {
  id: "schema/no-required",
  severity: "hint",
  explanation:
    'Without `required` every parameter is optional, so a call with no arguments at all is valid. List those that the tool cannot do without. If there are none, `"required": []` says so.',
  examples: {
    passing: [toolWith(withQuery(TEXT, [])), toolWith(withQuery({ ...TEXT, default: "" }))],
    failing: [toolWith(withQuery(TEXT))],
  },
  find({ root, body, isStrict }) {
    if (!root || isStrict || root.has("required", "minProperties", ...UNION_KEYWORDS)) return [];
    const properties = root.under("properties");
    const isMisplaced =
      body.at("required") || properties.some((one) => hasBooleanRequired(one) || isStrayRequired(one));
    if (isMisplaced || properties.every(saysOptional)) return [];
    const message =
      'The schema has no `required`, so the model may leave every parameter out. List those that the tool needs, or write `"required": []`.';
    // It has no fix, since only the author knows which are needed.
    return [{ message, path: root.pathTo("properties") }];
  },
};

const saysOptional = (property: Subschema): boolean =>
  property.has("default") || /optional|default|omit/i.test(property.keywords.get("description")?.string ?? "");
