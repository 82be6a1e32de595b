import { pointerOf } from "@/lib/json/pointer";
import { Links } from "@/lib/schema/links";
import { referencePath } from "@/lib/schema/reference";
import { DEFINITION_KEYWORDS } from "@/lib/schema/subschemas";
import { quoted } from "../../sentences";
import { objectOf, queryOf, TEXT, toolWith } from "../examples";
import { replacement } from "../fixes";
import type { SchemaRule, SchemaSubject, ToolReport } from "../subject";

const referring = ($ref: string): object => ({
  parameters: { ...objectOf({ query: { $ref } }), $defs: { Query: TEXT } },
});

export const brokenRef: SchemaRule<SchemaSubject> = {
  id: "schema/broken-ref",
  severity: "error",
  explanation:
    "A `$ref` is followed from the root of the tool's own schema, and the model sees nothing else. It breaks when a schema is cut out of an OpenAPI document, or put inside another without its `$defs`. Copy the definition in, or correct the path.",
  examples: {
    passing: [toolWith(referring("#/$defs/Query")), queryOf({ type: "object", default: { $ref: "#/nowhere" } })],
    failing: [toolWith(referring("#/definitions/Query")), queryOf({ $ref: "https://example.com/query.json" })],
  },
  find({ root, schemas }) {
    const referrers = schemas.filter(({ keywords }) => keywords.get("$ref")?.type === "string");
    if (!root || referrers.length === 0) return [];
    const links = new Links(root);
    const defined = schemas.filter(({ holder }) => DEFINITION_KEYWORDS.includes(holder?.keyword ?? ""));
    const pathByName = new Map(defined.map(({ path }) => [path.at(-1), path.slice(root.path.length)]));
    const broken = referrers.filter((schema) => !links.sourceOf(schema));
    return broken.map((schema): ToolReport => {
      const reference = schema.keywords.get("$ref")?.string ?? "";
      const path = schema.pathTo("$ref");
      const steps = pathByName.get(referencePath(reference)?.at(-1) ?? reference);
      const pointer = steps && pointerOf(steps);
      const fix = pointer ? replacement(path, JSON.stringify(`#${pointer}`)) : undefined;
      const advice = fix ? `It is at ${quoted(`#${pointer}`)}.` : "Copy what it stands for into `$defs`.";
      const isLocal = reference.startsWith("#");
      const message = `\`$ref\` ${quoted(reference)} points ${isLocal ? "at nothing in" : "outside"} the schema. ${advice}`;
      return isLocal ? { message, path, fix, effect: "rejected" } : { message, path, fix, severity: "warning" };
    });
  },
};
