import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020";
import { describe, expect, test } from "vitest";
import { diagnoseApi } from "@/lib/import/openapi/diagnose-api";
import { readApi } from "@/lib/import/openapi/read-api";
import { evaluateMock } from "@/lib/loop/mocks/evaluate";
import { corpusPath } from "./corpus";

const TIME_LIMIT_MS = 180_000;

describe.each([
  ["petstore.yaml", 19],
  ["openai.json", 288],
])("%s", { timeout: TIME_LIMIT_MS }, (file, count) => {
  const api = readApi(readFileSync(corpusPath("openapi", file), "utf8"));
  // Not the product's validator. Compiling checks a schema against the meta-schema, and resolves its references.
  const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false, code: { optimize: false } });

  test("every operation becomes a whole tool with a name of its own", () => {
    const names = api.tools.map(({ name }) => name).filter((name) => /^[a-z_][\w-]{0,63}$/i.test(name));
    expect(new Set(names).size).toBe(count);
    expect([...api.notes, ...api.tools.flatMap(({ notes }) => notes)].filter(({ kind }) => kind !== "changed")).toEqual(
      [],
    );
  });

  test("every schema is valid, and every mock answers within its own", async () => {
    for (const { name, definition, mock } of api.tools) {
      const { parameters, outputSchema } = JSON.parse(definition);
      expect(() => ajv.compile(parameters), name).not.toThrow();
      const outcome = await evaluateMock({
        mock,
        outputSchema: JSON.stringify(outputSchema),
        argumentsText: "{}",
        earlierCalls: 0,
      });
      expect(outcome.kind, name).toBe("result");
      if (outputSchema) expect(ajv.validate(outputSchema, JSON.parse(outcome.content.text)), name).toBe(true);
    }
  });

  test.each(["openai", "anthropic", "google"])("%s is known to refuse none of the tools", (provider) => {
    const { findings } = diagnoseApi(api, provider);
    expect(findings.filter(({ severity, rule }) => severity !== "hint" && rule !== "schema/too-many-tools")).toEqual(
      [],
    );
  });
});
