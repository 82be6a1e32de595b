import { SAFE_NAME_LENGTH, safeName } from "@/lib/wire/tool-name";
import { GEMINI_SDK, OPENAI_SDK, REPORTS, readIn } from "../../citations";
import { setTo } from "../../edits";
import { quoted } from "../../sentences";
import { type Audience, type Refusal, refusal } from "../audience";
import { ANTHROPIC, GEMINI, OPENAI, toolWith } from "../examples";
import type { SchemaRule } from "../subject";
import { quotedList } from "../wording";

const LONGEST = 128;

export const toolName: SchemaRule = {
  id: "schema/tool-name",
  severity: "error",
  explanation:
    "Up to 64 letters, digits, `_` and `-`, starting with a letter, are safe everywhere. MCP and Gemini also allow dots, and a client that puts a server's name before each tool's can pass the length. Rename the tool for the model, and map the name back when it is called.",
  appliesTo: "OpenAI, Anthropic, Gemini, Groq and OpenRouter",
  source: readIn(`${OPENAI_SDK}; ${GEMINI_SDK}; groq-sdk 1.6.0; @openrouter/sdk 1.3.19; for Anthropic, ${REPORTS}`),
  examples: {
    passing: [toolWith({ name: "docs.search" }, GEMINI), toolWith({ name: "s".repeat(100) }, ANTHROPIC)],
    failing: [
      toolWith({ name: "docs.search" }, OPENAI),
      toolWith({ name: "search docs" }, ANTHROPIC),
      toolWith({ name: "1st_search" }, GEMINI),
      toolWith({ name: "s".repeat(65) }, { wire: "openai-chat", provider: "groq" }),
    ],
  },
  find({ audience, definition: { name }, bodyPath }) {
    const refusals = [...ofCharacters(name, audience), ...ofLength(name, audience), ...ofStart(name, audience)];
    const refused = refusals.find(({ severity }) => severity === "error") ?? refusals[0];
    if (!refused) return [];
    const path = [...bodyPath, "name"];
    const safe = safeName(name);
    const fix = /[a-z\d]/i.test(safe)
      ? { title: `Rename it to ${quoted(safe)}`, edits: [setTo(path, safe)] }
      : undefined;
    return [{ ...refused, path, fix }];
  },
};

function ofCharacters(name: string, audience: Audience): Refusal[] {
  const odd = [...new Set(name.match(/[^\w-]/gu))];
  if (odd.length === 0) return [];
  const shown = quotedList(odd.map((character) => (/\s/.test(character) ? JSON.stringify(character) : character)));
  return refusal(
    audience,
    { openai: "basic", anthropic: "reported", google: /[^\w.:-]/.test(name) && "documented" },
    `The name ${quoted(name)} has ${shown} in it.`,
    "Use only ASCII letters, digits, `_` and `-`.",
  );
}

function ofLength({ length }: string, audience: Audience): Refusal[] {
  if (length <= SAFE_NAME_LENGTH) return [];
  const isPastAll = length > LONGEST;
  // The specification of Responses gives 128 in one place.
  const mayPass = audience.wire === "openai-responses" && !isPastAll;
  return refusal(
    audience,
    {
      openai: mayPass ? "reported" : "basic",
      anthropic: isPastAll && "reported",
      google: isPastAll && "documented",
      openrouter: "documented",
      groq: "documented",
    },
    `The tool's name is ${length} characters long.`,
    `Shorten it to ${SAFE_NAME_LENGTH}.`,
  );
}

function ofStart(name: string, audience: Audience): Refusal[] {
  if (/^[a-z_]/i.test(name)) return [];
  const fault = `The name ${quoted(name)} starts with ${quoted(name.charAt(0))}.`;
  return refusal(audience, { google: "documented" }, fault, "Start it with a letter or `_`.");
}
