import type { JsonPath } from "@/lib/json/source";
import { inUnicodeMode } from "@/lib/schema/pattern";
import type { Subschema } from "@/lib/schema/subschemas";
import { quoted } from "../../sentences";
import { queryOf, TEXT } from "../examples";
import type { SchemaRule, SchemaSubject, ToolReport } from "../subject";
import { labelOf } from "../wording";

/** Inline flags, atomic groups, named backreferences and possessive quantifiers, which other engines have. */
const OTHER_DIALECT = /\(\?([a-z-]+[:)]|[>#]|P=)|[^\\][*+?}]\+/;

export const badPattern: SchemaRule<SchemaSubject> = {
  id: "schema/bad-pattern",
  severity: "error",
  explanation:
    "`pattern` is a regular expression in JavaScript's dialect. A glob such as `*.pdf` or an unclosed bracket is none, so no value can be checked against it. Syntax from another engine, such as `(?i)`, works only in some validators.",
  examples: {
    passing: [queryOf({ ...TEXT, pattern: "^[\\w-.]+\\@(a+)+$" })],
    failing: [
      queryOf({ ...TEXT, pattern: "*.pdf" }),
      queryOf({ ...TEXT, pattern: "(?i)^yes$" }),
      queryOf({ type: "object", patternProperties: { "[a-": TEXT } }),
    ],
  },
  find: ({ schemas }) =>
    schemas.flatMap((schema) =>
      patternsIn(schema).flatMap(([pattern, path]): ToolReport[] => {
        const cause = syntaxErrorIn(pattern);
        if (!cause) return [];
        const subject = `The pattern ${quoted(pattern)} of ${labelOf(schema)}`;
        if (!OTHER_DIALECT.test(pattern))
          return [{ message: `${subject} is not a regular expression: ${cause}.`, path, effect: "rejected" }];
        const message = `${subject} uses syntax that JSON Schema's regular expressions lack, so some validators refuse it.`;
        return [{ message, path, severity: "warning" }];
      }),
    ),
};

function patternsIn(schema: Subschema): [string, JsonPath][] {
  const pattern = schema.keywords.get("pattern")?.string;
  const ofKeys = schema.under("patternProperties").map(({ path }): [string, JsonPath] => [String(path.at(-1)), path]);
  return pattern === undefined ? ofKeys : [[pattern, schema.pathTo("pattern")], ...ofKeys];
}

/** The pattern is compiled, and never run. */
function syntaxErrorIn(pattern: string): string | undefined {
  let cause: string | undefined;
  for (const compile of [() => new RegExp(inUnicodeMode(pattern), "u"), () => new RegExp(pattern)]) {
    try {
      compile();
      return undefined;
    } catch (error) {
      cause = (error as Error).message.split(": ").at(-1)?.toLowerCase();
    }
  }
  return cause;
}
