import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/lib/cli/servers.testing";
import { LICENCES_FILE, writeLicences } from "./licences";

test("has the notices of the page, its workers, fonts and styles, and the command, and none of a test tool", async () => {
  const folder = temporaryFolder({});
  await writeLicences(folder);
  const notices = readFileSync(join(folder, LICENCES_FILE), "utf8").split(/\n=+\n\n(?=\S+ \d\S* \()/);
  const noticeOf = (name) => notices.find((notice) => notice.startsWith(`${name} `));

  expect(noticeOf("react")).toContain("Copyright (c) Meta Platforms");
  expect(noticeOf("monaco-editor")).toContain("THIRD-PARTY SOFTWARE NOTICES");
  expect(noticeOf("@fontsource-variable/inter")).toContain("SIL OPEN FONT LICENSE");
  for (const name of ["@jitl/quickjs-wasmfile-release-sync", "tailwindcss", "hono", "micromark"]) {
    expect(noticeOf(name)).toContain("Permission is hereby granted");
  }
  for (const name of ["vitest", "@playwright/test", "openai"]) expect(noticeOf(name)).toBeUndefined();
});
