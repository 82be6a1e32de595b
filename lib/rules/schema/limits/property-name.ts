import type { Subschema } from "@/lib/schema/subschemas";
import { ANTHROPIC_PROPERTY_NAME, safePropertyName } from "@/lib/wire/tool-name";
import { GEMINI_SDK, REPORTS, readIn } from "../../citations";
import { setTo } from "../../edits";
import type { Fix } from "../../finding";
import { quoted } from "../../sentences";
import { refusal } from "../audience";
import { ANTHROPIC, GEMINI, OPENAI, objectOf, TEXT, toolWith } from "../examples";
import { renaming } from "../fixes";
import type { SchemaRule } from "../subject";

const FOR_GEMINI = /^[a-z_]\w{0,63}$/i;

export const propertyName: SchemaRule = {
  id: "schema/property-name",
  severity: "error",
  explanation:
    "Parameters that are made from HTTP queries and headers have names such as `filter[state]` or `$top`. Anthropic takes up to 64 letters, digits, `_`, `.` and `-`. Gemini's `parameters` takes only letters, digits and `_`, and no digit first.",
  appliesTo: "Anthropic, and Gemini's `parameters`",
  source: readIn(`${GEMINI_SDK}; for Anthropic, ${REPORTS}`),
  examples: {
    passing: [toolWith({ parameters: objectOf({ "filter[state]": TEXT }) }, OPENAI)],
    failing: [
      toolWith({ parameters: objectOf({ "filter[state]": TEXT }) }, ANTHROPIC),
      toolWith({ parameters: { type: "OBJECT", properties: { "page-size": TEXT }, required: [] } }, GEMINI),
    ],
  },
  find({ audience, root, isGeminiSubset }) {
    if (!root) return [];
    const { properties } = root;
    const positions = new Map(root.keywords.get("required")?.items.map(({ string }, position) => [string, position]));
    return [...properties].flatMap(([name, property]) => {
      const refusals = refusal(
        audience,
        {
          anthropic: !ANTHROPIC_PROPERTY_NAME.test(name) && "reported",
          google: isGeminiSubset && !FOR_GEMINI.test(name) && "documented",
        },
        `A parameter has the name ${quoted(name)}.`,
        "Use up to 64 ASCII letters, digits and `_`, starting with a letter.",
      );
      return refusals.map((refused) => {
        const safe = safePropertyName(name);
        const fix = safe && !properties.has(safe) ? fixFor(root, property, safe, positions.get(name)) : undefined;
        return { ...refused, path: property.path, fix };
      });
    });
  },
};

function fixFor(root: Subschema, property: Subschema, name: string, positionInRequired: number | undefined): Fix {
  const fix = renaming(property.path, name);
  if (positionInRequired !== undefined) fix.edits.push(setTo(root.pathTo("required", positionInRequired), name));
  return fix;
}
