import { fieldsFor } from "@/lib/wire/request-writer";
import { REPORTS, readIn } from "../../citations";
import { refusal } from "../audience";
import { ANTHROPIC, GEMINI, SEARCH } from "../examples";
import { removal } from "../fixes";
import type { SchemaRule } from "../subject";

const FOR_ANTHROPIC = { ...SEARCH, parameters: undefined, input_schema: SEARCH.parameters };

export const foreignField: SchemaRule = {
  id: "schema/foreign-field",
  severity: "warning",
  explanation:
    "Some providers refuse a field that they do not know, where others ignore it. MCP's `annotations` and `outputSchema` are the usual ones, when a server's tools are passed on as they are.",
  appliesTo: "Anthropic and Gemini",
  source: readIn(REPORTS),
  examples: {
    passing: [{ tools: [{ ...FOR_ANTHROPIC, strict: true }], target: ANTHROPIC, isSent: true }],
    failing: [
      { tools: [{ ...FOR_ANTHROPIC, annotations: {} }], target: ANTHROPIC, isSent: true },
      { tools: [{ ...SEARCH, parameters: undefined, strict: true }], target: GEMINI, isSent: true },
    ],
  },
  find({ audience, definition: { fields }, bodyPath }) {
    const { wire, isSent } = audience;
    if (!isSent || bodyPath.length > 0 || (wire !== "anthropic" && wire !== "gemini")) return [];
    const kept = fieldsFor(wire, fields, () => undefined);
    const foreign = fields.filter(([field, json]) => !Object.hasOwn(kept, field) && json !== "null");
    return foreign.flatMap(([field]) => {
      const fault = `The tool has \`${field}\`, which belongs to another format.`;
      const refusals = refusal(audience, { anthropic: "reported", google: "reported" }, fault, "Leave it out.");
      return refusals.map((refused) => ({ ...refused, path: [field], fix: removal([field]) }));
    });
  },
};
