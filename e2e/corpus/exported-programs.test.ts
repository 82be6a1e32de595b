import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { exportCode } from "@/lib/export/code/export-code";
import { readImport } from "@/lib/import/read-import";
import { startModel } from "../programs/model-server";
import { createWorkspace } from "../programs/workspace";
import { corpusPath } from "./corpus";

const read = (file) => readFileSync(corpusPath("recordings", file), "utf8");
const accepted = JSON.parse(read("index.json")).filter(({ request, status }) => request && status === 200);

const workspace = await createWorkspace();
afterAll(() => workspace.remove());

describe.concurrent.for(["typescript", "ai-sdk"])("%s", { timeout: 120_000 }, (kind) => {
  test.for(accepted)("$request is imported, and leaves as a program that runs", async (entry, { onTestFinished }) => {
    const { wire, request } = entry;
    const model = await startModel(wire);
    onTestFinished(() => model.close());
    const { session } = readImport(read(request));
    const connection = {
      kind: "endpoint",
      wire,
      provider: "custom",
      baseUrl: `${model.origin}/v1`,
      model: "m",
      headerNames: [],
    };
    const { status, stdout, stderr } = await workspace.run(
      await exportCode({ ...session, connection }, undefined, { kind }),
    );
    expect(status, stderr).toBe(0);
    expect(stdout.trim()).not.toBe("");
  });
});

test("all of those programs pass tsc --strict", { timeout: 240_000 }, async () => {
  expect(await workspace.typeCheck()).toEqual({ status: 0, stdout: "", stderr: "" });
});
