import type { JsonPath } from "@/lib/json/source";
import type { Subschema } from "@/lib/schema/subschemas";
import { asCode, listOf } from "@/lib/schema/wording";
import { remove, setTo } from "../../edits";
import type { Fix } from "../../finding";
import { nearestName } from "../../nearest-name";
import { quoted } from "../../sentences";
import { GEMINI, objectOf, queryOf, toolWith } from "../examples";
import { removal, replacement, spelledFor } from "../fixes";
import type { SchemaRule, SchemaSubject, ToolReport } from "../subject";
import { titleOf } from "../wording";
import { asSchema, meantType, TYPE_NAMES } from "./type-names";

const IN_UPPER_CASE = { parameters: { ...objectOf({ query: { type: "STRING" } }), type: "OBJECT" } };

interface WrittenType {
  schema: Subschema;
  path: JsonPath;
  name: string;
  isListed: boolean;
}

export const unknownType: SchemaRule<SchemaSubject> = {
  id: "schema/unknown-type",
  severity: "error",
  explanation:
    "JSON Schema has seven types: `string`, `number`, `integer`, `boolean`, `object`, `array` and `null`. Schemas made from type annotations often keep the language's own names, such as `str` or `list[str]`. Only Gemini takes them in upper case.",
  examples: {
    passing: [queryOf({ type: ["string", "null"] }), queryOf({ type: "STRING" }, GEMINI), toolWith(IN_UPPER_CASE)],
    failing: [
      queryOf({ type: "str" }),
      queryOf({ type: "list[str]" }),
      queryOf({ type: "Optional[int]" }),
      queryOf({ type: ["float", "null"] }),
      queryOf({ type: "any" }),
      queryOf({ type: "STRING" }),
    ],
  },
  find({ audience, root, schemas }) {
    const takesAnyCase = audience.wire === "gemini" || root?.isDialect;
    const unknown = schemas.flatMap(typesWrittenIn).filter(({ name }) => !TYPE_NAMES.includes(name));
    const isMiscased = ({ name }: WrittenType): boolean => TYPE_NAMES.includes(name.toLowerCase());
    const foreign = unknown.filter((written) => !isMiscased(written) && written.name !== "TYPE_UNSPECIFIED");
    return [...(takesAnyCase ? [] : caseReports(unknown.filter(isMiscased))), ...foreign.map(foreignReport)];
  },
};

function typesWrittenIn(schema: Subschema): WrittenType[] {
  const type = schema.keywords.get("type");
  if (type?.string !== undefined) return [{ schema, path: schema.pathTo("type"), name: type.string, isListed: false }];
  return (type?.items ?? []).flatMap(({ string: name }, position) =>
    name === undefined ? [] : [{ schema, path: schema.pathTo("type", position), name, isListed: true }],
  );
}

/** One report for all, since they have one cause. */
function caseReports(miscased: WrittenType[]): ToolReport[] {
  const [first] = miscased;
  if (!first) return [];
  const others = miscased.length > 1 ? `, and so do ${miscased.length - 1} more` : "";
  const message = `The type ${quoted(first.name)} has capitals${others}, which only Gemini takes. Write types in lower case.`;
  const edits = miscased.map(({ path, name }) => setTo(path, name.toLowerCase()));
  return [{ message, path: first.path, effect: "rejected", fix: { title: "Write the types in lower case", edits } }];
}

function foreignReport(written: WrittenType): ToolReport {
  const { schema, path, name } = written;
  const fix = fixFor(written);
  const advice = fix?.title ?? `Use ${listOf(TYPE_NAMES.map(asCode), "or")}`;
  const message = `${titleOf(schema)} has the type ${quoted(name)}, which JSON Schema does not know. ${advice}.`;
  return { message, path, effect: "rejected", fix };
}

function fixFor({ schema, path, name, isListed }: WrittenType): Fix | undefined {
  // A longer name that merely holds a type's is more likely a class than a slip.
  const misspelled = name.length <= "boolean".length + 1 ? nearestName(name, TYPE_NAMES) : undefined;
  const meant = meantType(name) ?? (misspelled ? { types: [misspelled] } : undefined);
  if (!meant) return undefined;
  const { type, items } = asSchema(meant, (typeName) => spelledFor(schema, typeName));
  if (type === undefined) return { ...removal(schema.pathTo("type")), title: "Leave `type` out to allow any value" };
  if (isListed && Array.isArray(type)) return undefined;
  if (isListed && schema.types.includes(String(type)))
    return { title: `Remove ${quoted(name)}`, edits: [remove(path)] };
  const fix = replacement(path, JSON.stringify(type));
  if (!items || schema.has("items")) return fix;
  return { title: `${fix.title} with \`items\``, edits: [...fix.edits, setTo(schema.pathTo("items"), items)] };
}
