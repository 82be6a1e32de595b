import { asObject, tryParse } from "@/lib/json/value";
import manifest from "@/package.json";
import { heading } from "../loop/heading";
import { EVALUATE } from "../loop/javascript-mock";
import type { LoopPlan } from "../loop/plan";
import { type CodeWriter, lines, type Need, paragraphs } from "../syntax/code-writer";
import { ajvSetup } from "./ajv";

// What the programs on the AI SDK and on a provider's SDK have in common.

export const TYPESCRIPT_FILE = "tool-loop.mts";

const IMPORTS: Partial<Record<Need, string>> = {
  approve: 'import { readSync } from "node:fs";',
  sleep: 'import { setTimeout as sleep } from "node:timers/promises";',
  "deep-equal": 'import { isDeepStrictEqual } from "node:util";',
  evaluate: 'import { runInNewContext } from "node:vm";',
};

const HELPERS: Partial<Record<Need, string>> = {
  evaluate: EVALUATE,
  approve: `/** Asks in the terminal, and throws unless the answer is yes. */
function approve(name: string, args: Args): void {
  process.stderr.write(\`Run \${name} with \${JSON.stringify(args)}? [y/N] \`);
  const typed = Buffer.alloc(256);
  const answer = typed.toString("utf8", 0, readSync(0, typed));
  if (!/^y/i.test(answer)) throw new Error("Denied: The user did not approve this call.");
}`,
  env: `function env(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(\`Set \${name} in the environment.\`);
  return value;
}`,
};

const ROUNDING_GUARD = `  JSON.stringify(args, (name, value) => {
    const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
    if (isRounded) throw new Error(\`Invalid arguments: \${name} has too many digits to be read exactly.\`);
    return value;
  });`;

const NEWER_KEYWORDS = /"(prefixItems|dependentRequired|dependentSchemas|unevaluated\w+|m(in|ax)Contains)":/;

export type PackageName = keyof typeof manifest.devDependencies;

/** At the version that programs are tested on. */
const pinned = (name: PackageName): string => `${name}@${manifest.devDependencies[name]}`;

interface Contents {
  packages: PackageName[];
  imports: string[];
  /** Sections, in order. */
  setup: (string | false | undefined)[];
  loop: (string | false | undefined)[];
}

export function typeScriptProgram(code: CodeWriter, plan: LoopPlan, contents: Contents): string {
  const { packages, imports, setup, loop } = contents;
  const isNewer = plan.tools.some(({ definition }) => NEWER_KEYWORDS.test(definition.parameters ?? ""));
  const needed = (table: Partial<Record<Need, string>>): string[] =>
    Object.entries(table).flatMap(([need, text]) => (code.needs.has(need as Need) ? text : []));
  const program = paragraphs(
    heading(
      code,
      plan,
      `npm install ${[...packages, "ajv" as const].map(pinned).join(" ")}`,
      `node ${TYPESCRIPT_FILE}`,
    ),
    lines(
      ...needed(IMPORTS),
      ...imports,
      isNewer ? 'import { Ajv2020 as Ajv } from "ajv/dist/2020.js";' : 'import { Ajv } from "ajv";',
    ),
    lines("type Args = Record<string, any>;", `\nconst MAX_TURNS = ${plan.turnLimit};`),
    ...setup,
    validation(code, plan),
    ...needed(HELPERS),
    ...loop,
  );
  return `${program}\n`;
}

function mayTakeNumbers(schema = ""): boolean {
  const { properties } = asObject(tryParse(schema));
  const types = Object.values(asObject(properties)).map((property) => asObject(property).type);
  return properties === undefined || types.some((type) => type !== "string" && type !== "boolean");
}

function validation(code: CodeWriter, plan: LoopPlan): string {
  const takesNumbers = plan.tools.some(({ definition }) => mayTakeNumbers(definition.parameters));
  if (takesNumbers) code.note("An integer argument past 2^53 gets an error result, since JavaScript would round it.");
  return lines(
    `${ajvSetup(code, plan)}\n`,
    "function validate(args: unknown, schema: object): Args {",
    `  if (!ajv.validate(schema, args)) throw new Error(\`Invalid arguments: \${ajv.errorsText()}.\`);`,
    takesNumbers && ROUNDING_GUARD,
    "  return args as Args;",
    "}",
  );
}

/** Statements that give `url`, from the `input` of a `fetch`, for SDKs that take no query. */
export function urlWithQuery(query: string): string {
  return `  const url = new URL(String(input));
  const query = ${query};
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);`;
}
