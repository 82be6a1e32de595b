import { parseStrict } from "../lib/json/source";
import { CALL_RULES } from "../lib/rules/arguments/rules";
import { EXAMPLE_TOOL } from "../lib/rules/arguments/subject";
import { RULES } from "../lib/rules/catalog";
import { checkExample } from "../lib/rules/check-example";
import { CHECKS } from "../lib/rules/checks";
import { CONVERSATION_RULES } from "../lib/rules/history/rules";
import { RESULT_RULES } from "../lib/rules/result/rules";
import type { RuleEntry } from "../lib/rules/rule";

export const RULES_DOC = new URL("../docs/rules.md", import.meta.url);

const INTRODUCTION = `<!-- Generated from lib/rules by \`npx tsx scripts/write-rules-doc.ts\`. -->

# Rules

Each call, result and conversation is checked by these rules. One cause gives one finding, and a call lists at most 20.

| Severity | Meaning                                                         |
| -------- | --------------------------------------------------------------- |
| error    | The call cannot be used as it is.                               |
| warning  | It breaks some clients, or wastes the model's turns or context. |
| hint     | It may be wrong.                                                |

## Coercion

Validation is strict by default. The coercing policy converts a value only where the schema refuses it and its meaning is plain. The finding is then a warning, each conversion is listed, and the rest of the text stays as the model wrote it.

| The schema wants                   | Converted                                              | Still fails                        |
| ---------------------------------- | ------------------------------------------------------ | ---------------------------------- |
| an integer                         | \`"3"\`                                                  | \`"3.5"\`, \`"a few"\`, \`""\`, \`"0x10"\` |
| a number                           | \`"3.50"\`, with its digits as written                   | \`"3,5"\`                            |
| a boolean                          | \`"true"\`, \`"False"\`                                    | \`"yes"\`, \`1\`                       |
| an array or object                 | a string that holds one, and then the values inside it | \`"1,2"\`                            |
| only a string                      | \`7\`, \`true\`                                            | \`["a"]\`                            |
| an optional value that is not null | \`null\` is left out                                     | \`null\` for a required one          |

A converted value is validated like any other. Broken and double-encoded JSON is never repaired.

## The rules

The examples of calls are for a tool named \`${EXAMPLE_TOOL.name}\` with these parameters, of which \`query\` is required:

${parameterList()}`;

function parameterList(): string {
  const properties = parseStrict(EXAMPLE_TOOL.parameters).source?.at("properties")?.members ?? [];
  return properties.map(([name, schema]) => `- \`${name}\`: \`${schema.text}\``).join("\n");
}

export function rulesDoc(): string {
  const examples = examplesById();
  const section = ({ id, severity, explanation }: RuleEntry): string =>
    [`### ${id}`, `Severity: ${severity}. ${explanation}`, ...(examples.get(id) ?? [])].join("\n\n");
  return `${[INTRODUCTION, ...RULES.map(section)].join("\n\n")}\n`;
}

/** Each rule's first failing example, with what is reported on it. */
function examplesById(): Map<string, string[]> {
  const quoted = (findings: { message: string }[]): string => `> ${findings[0]?.message}`;
  const examples = new Map<string, string[]>();
  for (const rule of CALL_RULES) {
    const [example] = rule.examples.failing;
    const shown = typeof example === "string" && example !== "" ? [`\`\`\`\n${example}\n\`\`\``] : [];
    examples.set(rule.id, [...shown, quoted(checkExample(example).findings)]);
  }
  for (const rule of RESULT_RULES) examples.set(rule.id, [quoted(CHECKS.result(rule.examples.failing[0]).findings)]);
  for (const rule of CONVERSATION_RULES) {
    const findings = CHECKS.conversation(rule.examples.failing[0]).filter((finding) => finding.rule === rule.id);
    examples.set(rule.id, [quoted(findings)]);
  }
  return examples;
}
