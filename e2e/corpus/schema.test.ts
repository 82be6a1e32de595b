import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { parseStrict } from "@/lib/json/source";
import { PROVIDERS } from "@/lib/models/providers";
import { checkDefinitions, checkTools } from "@/lib/rules/schema/check-tools";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { corpusPath } from "./corpus";

const read = (...path) => readFileSync(corpusPath(...path), "utf8");

const accepted = JSON.parse(read("recordings/index.json")).filter(({ request, status }) => request && status === 200);

test.each(accepted)("the tools of $request, which was accepted, raise no more than hints", ({ wire, url, request }) => {
  const body = parseStrict(read("recordings", request)).source;
  const tools = readTranscript(wire, body).tools?.map(({ source }) => source) ?? [];
  const preset = PROVIDERS.find(({ baseUrl }) => url?.startsWith(baseUrl));
  const findings = [preset?.id, undefined].flatMap((provider) =>
    checkTools({ tools, target: { wire, provider, model: body.at("model")?.string }, isSent: true }),
  );
  expect(findings.filter(({ severity }) => severity !== "hint")).toEqual([]);
});

const bfclTools = readdirSync(corpusPath("bfcl"))
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => read("bfcl", file).trim().split("\n"))
  .flatMap((line) => JSON.parse(line).function.map((tool) => JSON.stringify(tool)));

test("BFCL's Python type names and dotted names are errors at OpenAI, and the fixes mend them all", () => {
  const target = { wire: "openai-responses", provider: "openai" };
  const errorsIn = (text) =>
    checkDefinitions({ texts: [text], target })[0].findings.filter(({ severity }) => severity === "error");
  const raised = new Set();
  for (let text of bfclTools) {
    for (let [error] = errorsIn(text); error; [error] = errorsIn(text)) {
      raised.add(error.rule);
      expect(error.fix, error.message).toBeDefined();
      text = applyEdits(text, error.fix.edits);
    }
  }
  expect([...raised].sort()).toEqual(["schema/tool-name", "schema/unknown-type"]);
});
