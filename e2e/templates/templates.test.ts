import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { DEFAULT_TEMPLATE } from "@/lib/prompt/default-template";
import { ORIGINS } from "@/lib/prompt/origins";
import { type Prompt, renderPrompt } from "@/lib/prompt/render-prompt";
import { fetchFromHub } from "@/lib/prompt/sources/hub";
import type { ChatTemplate } from "@/lib/prompt/template";
import { PYTHON } from "../programs/workspace";
import { CONVERSATIONS } from "./conversations";

// Real templates, fetched now, against Python's transformers: some from the Hub, and all that TRL ships.

const HUB_MODELS = ["HuggingFaceTB/SmolLM3-3B", "ibm-granite/granite-4.0-350m", "HuggingFaceTB/SmolLM2-135M-Instruct"];
const TOKENS = { bos_token: "<s>", eos_token: "</s>" };
const NOW = "2026-03-05T09:07:00";

interface Reference {
  name: string;
  source?: string;
  outcomes: { text?: string; error?: string; kind?: string }[];
}

const fromHub = new Map<string, ChatTemplate>();
for (const id of HUB_MODELS) {
  await fetchFromHub(id).then(
    (template) => fromHub.set(id, template),
    (error) => console.warn(`Skipping ${id}: ${error.message}`),
  );
}

const job = {
  now: NOW,
  tokens: TOKENS,
  bodies: Object.values(CONVERSATIONS),
  models: [...fromHub.keys()],
  sources: { example: DEFAULT_TEMPLATE.variants.default },
};
const script = fileURLToPath(new URL("reference.py", import.meta.url));
const references: Reference[] = JSON.parse(
  execFileSync(PYTHON, [script], { input: JSON.stringify(job), encoding: "utf8", maxBuffer: 1e9 }),
);

function render({ name, source = "" }: Reference, body: string): Prompt {
  const template = fromHub.get(name) ?? { label: name, variants: { default: source }, namedTokens: TOKENS };
  return renderPrompt({ wire: "openai-chat", body }, template, new Date(NOW));
}

test.each(references)("$name renders as in transformers", (reference) => {
  Object.entries(CONVERSATIONS).forEach(([about, body], position) => {
    const { text, error, kind } = reference.outcomes[position] ?? {};
    if (text !== undefined) expect.soft(render(reference, body).text, about).toBe(text);
    else
      expect
        .soft(() => render(reference, body), `${about}: ${error}`)
        .toThrow(kind === "TemplateError" ? error : /^The template/);
  });
});

test("at least three real templates that write tools, calls and results were compared", () => {
  const position = Object.keys(CONVERSATIONS).indexOf("parallel calls");
  const withToolSupport = references.filter((reference) => {
    if (reference.name === "example" || reference.outcomes[position]?.text === undefined) return false;
    return new Set(render(reference, CONVERSATIONS["parallel calls"]).pieces.origins).size === ORIGINS.length;
  });
  const outcomes = references.flatMap(({ outcomes }) => outcomes);
  console.info(
    `${references.length} templates, ${withToolSupport.length} with full tool support; ` +
      `${outcomes.filter(({ text }) => text !== undefined).length} of ${outcomes.length} renderings are text, the rest errors. ` +
      `From the Hub: ${[...fromHub.keys()].join(", ") || "none"}.`,
  );
  expect(withToolSupport.length).toBeGreaterThanOrEqual(3);
});
