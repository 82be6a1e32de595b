import { type JsonSource, parseStrict } from "@/lib/json/source";
import { type DefinitionProblem, MISPLACED_SCHEMA_FIELDS, SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { remove } from "../edits";
import type { Fix } from "../finding";
import type { Audience } from "./audience";
import { SEARCH, toolWith } from "./examples";
import { renaming } from "./fixes";
import type { SchemaRule } from "./subject";

interface Unread {
  audience: Audience;
  problem: DefinitionProblem;
  source?: JsonSource;
}

export const unreadable: SchemaRule<Unread> = {
  id: "schema/unreadable",
  severity: "error",
  explanation:
    "A tool is an object with a name, and with its schema in the field that the format names. A schema in any other field is refused, or ignored so that the model sees a tool without parameters.",
  examples: {
    passing: [toolWith({ parameters: undefined })],
    failing: [
      toolWith({ name: undefined }),
      toolWith({ parameters: undefined, schema: SEARCH.parameters }),
      toolWith({ parameters: JSON.stringify(SEARCH.parameters) }),
      toolWith({ parameters: undefined, ...SEARCH.parameters }),
    ],
  },
  find(unread) {
    const { message, path } = unread.problem;
    const cause = message.replace('under "parameters"', `under "${schemaFieldFor(unread.audience)}"`);
    return [{ message: `The definition cannot be read: ${cause}.`, path, effect: "rejected", fix: fixFor(unread) }];
  },
};

const schemaFieldFor = ({ wire, isSent }: Audience): string =>
  isSent && wire === "anthropic" ? "input_schema" : "parameters";

function fixFor({ audience, source, problem: { path = [] } }: Unread): Fix | undefined {
  const field = String(path.at(-1));
  const bodyPath = path.slice(0, -1);
  const wanted = schemaFieldFor(audience);
  if (SCHEMA_FIELDS.includes(field)) {
    const decoded = parseStrict(source?.at(...path)?.string ?? "").source;
    if (decoded?.type !== "object") return undefined;
    return { title: "Write the schema as an object", edits: [{ op: "set", path, json: decoded.compact }] };
  }
  if (!MISPLACED_SCHEMA_FIELDS.includes(field) || source?.at(...bodyPath, wanted)) return undefined;
  if (field !== "properties") return renaming(path, wanted);

  const moved = (source?.at(...bodyPath)?.members ?? []).filter(
    ([key, { string }]) =>
      ["properties", "required", "additionalProperties", "$defs"].includes(key) ||
      (string === "object" && key === "type"),
  );
  const members = moved.filter(([key]) => key !== "type").map(([key, value]) => `"${key}":${value.compact}`);
  return {
    title: `Move the schema under \`${wanted}\``,
    edits: [
      ...moved.map(([key]) => remove([...bodyPath, key])),
      { op: "set", path: [...bodyPath, wanted], json: `{"type":"object",${members.join(",")}}` },
    ],
  };
}
