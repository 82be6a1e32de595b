import { parseStrict } from "@/lib/json/source";
import { EXAMPLE_TOOL } from "@/lib/rules/arguments/subject";
import { RULES } from "@/lib/rules/catalog";
import { EXAMPLE_CHECKS } from "@/lib/rules/check-example";
import type { RuleEntry } from "@/lib/rules/rule";

export const RULES_DOC = new URL("../docs/rules.md", import.meta.url);

/** In the order of an exchange. */
const GROUPS = {
  schema: "Tool definitions",
  request: "A request's settings",
  history: "A request's messages",
  provider: "The provider's own errors",
  stream: "How a response arrived",
  text: "Calls that leaked as text",
  calling: "Replies without a tools API",
  arguments: "What the model wrote in a call",
  result: "What a tool returned",
  paste: "The pasted text",
  openapi: "An API description, as it becomes tools",
};

const INTRODUCTION = `<!-- Generated from lib/rules by \`npm run docs:rules\`. -->

# Rules

The page and \`toolfiddle check\` run the same rules. One cause gives one finding. A rule's severity is the gravest that it reports: a limit known only at second hand is a warning, and so is one that depends on an unknown provider or model. Broken pairing of calls and results is always an error. Each rule is shown with a message that it gives.

| Severity | Meaning |
| --- | --- |
| error | The provider will refuse the request, or the call cannot be used as it is. |
| warning | It may be refused, breaks some clients, or wastes the model's turns or context. |
| hint | It may be wrong. |`;

const COERCION = `## Coercion

Validation is strict by default. The coercing policy converts a value only where the schema refuses it and its meaning is plain. The finding is then a warning, each conversion is listed, and the rest of the text stays as the model wrote it.

| The schema wants                   | Converted                                              | Still fails                        |
| ---------------------------------- | ------------------------------------------------------ | ---------------------------------- |
| an integer                         | \`"3"\`                                                  | \`"3.5"\`, \`"a few"\`, \`""\`, \`"0x10"\` |
| a number                           | \`"3.50"\`, with its digits as written                   | \`"3,5"\`                            |
| a boolean                          | \`"true"\`, \`"False"\`                                    | \`"yes"\`, \`1\`                       |
| an array or object                 | a string that holds one, and then the values inside it | \`"1,2"\`                            |
| only a string                      | \`7\`, \`true\`                                            | \`["a"]\`                            |
| an optional value that is not null | \`null\` is left out                                     | \`null\` for a required one          |

A converted value is validated like any other. Broken and double-encoded JSON is never repaired.`;

const rulesIn = (group: string): RuleEntry[] => RULES.filter(({ id }) => id.startsWith(`${group}/`));

export function rulesDoc(): string {
  const groups = Object.entries(GROUPS);
  const contents = groups.map(([group, about]) => `| [${group}](#${group}) | ${about} | ${rulesIn(group).length} |`);
  const sections = groups.flatMap(([group]) => [
    `## ${group}`,
    ...(group === "arguments" ? [exampleTool()] : []),
    ...rulesIn(group).map(section),
  ]);
  const table = ["| Group | About | Rules |", "| --- | --- | --- |", ...contents].join("\n");
  return `${[INTRODUCTION, table, ...sections, COERCION].join("\n\n")}\n`;
}

function exampleTool(): string {
  const properties = parseStrict(EXAMPLE_TOOL.parameters).source?.at("properties")?.members ?? [];
  const list = properties.map(([name, schema]) => `- \`${name}\`: \`${schema.text}\``).join("\n");
  return `A call lists at most 20 findings. The messages are for a tool named \`${EXAMPLE_TOOL.name}\` with these parameters, of which \`query\` is required:\n\n${list}`;
}

function section({ id, severity, explanation, appliesTo, source }: RuleEntry): string {
  const facts = [
    `**${severity}**`,
    appliesTo && `Applies to: ${appliesTo}`,
    source && `Source: ${source.title} (read ${source.date})`,
  ];
  const message = exampleMessage(id);
  return [`### ${id}`, facts.filter(Boolean).join(" · "), explanation, message && `> ${message}`]
    .filter(Boolean)
    .join("\n\n");
}

function exampleMessage(id: string): string | undefined {
  const [firstFailing] = EXAMPLE_CHECKS.find((checks) => checks.id === id)?.failing ?? [];
  return firstFailing?.().find(({ rule }) => rule === id)?.message;
}
