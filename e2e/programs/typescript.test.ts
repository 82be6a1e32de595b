import { expect, test } from "vitest";
import { describePrograms } from "./suite";

const { typeCheck } = describePrograms(["typescript", "ai-sdk"]);

test("all of those programs pass tsc --strict", { timeout: 240_000 }, async () => {
  expect(await typeCheck()).toEqual({ status: 0, stdout: "", stderr: "" });
});
