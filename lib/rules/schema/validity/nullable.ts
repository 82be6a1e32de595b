import type { Subschema } from "@/lib/schema/subschemas";
import { allowingNull, takesNull } from "../allowing-null";
import { GEMINI, objectOf, queryOf, SEARCH, TEXT } from "../examples";
import type { SchemaRule, SchemaSubject } from "../subject";
import { titleOf } from "../wording";

const NULLABLE_TEXT = { ...TEXT, nullable: true };
const geminiTool = {
  ...SEARCH,
  parameters: { ...objectOf({ query: NULLABLE_TEXT }), additionalProperties: undefined },
};

const reliesOnNullable = (schema: Subschema): boolean =>
  !schema.isDialect && schema.keywords.get("nullable")?.text === "true" && !takesNull(schema);

export const nullable: SchemaRule<SchemaSubject> = {
  id: "schema/nullable",
  severity: "warning",
  explanation:
    "`nullable: true` is the spelling of OpenAPI 3.0 and of Gemini's `parameters`. JSON Schema has no such keyword. Toolfiddle lets null through, as the author meant, but a validator that keeps to the standard, such as Python's `jsonschema`, refuses it.",
  examples: {
    passing: [
      queryOf({ type: ["string", "null"], nullable: true }),
      queryOf({ ...TEXT, nullable: false }),
      { tools: [geminiTool], target: GEMINI, isSent: true },
    ],
    failing: [
      queryOf(NULLABLE_TEXT),
      queryOf({ ...NULLABLE_TEXT, enum: ["new"] }),
      queryOf({ anyOf: [TEXT], nullable: true }),
      queryOf({ allOf: [TEXT], nullable: true }),
    ],
  },
  find: ({ schemas }) =>
    schemas.filter(reliesOnNullable).map((schema) => ({
      message: `${titleOf(schema)} has \`nullable\`, which is not JSON Schema, so some validators refuse null. Allow the type \`"null"\` instead.`,
      path: schema.pathTo("nullable"),
      fix: { title: 'Allow the type `"null"`', edits: allowingNull(schema) },
    })),
};
