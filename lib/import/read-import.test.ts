import { expect, test } from "vitest";
import { exampleSession } from "@/lib/session/create";
import { encodeLink } from "@/lib/session/link/link";
import { readImport } from "./read-import";

test.each([
  [" ", "empty"],
  ['{"format":"toolfiddle","version":1,"title"', "line 1, column 43"],
  ["https://example.com/", "link"],
  ['{"name" "x"}', "a colon is expected"],
  ['{"messages":[{"role":"user","content":"a" "b"}]}', "a comma is expected"],
  ['{"name":"t","parameters":{"required":["a" "b"]}}', "a comma is expected"],
  ['{"name":"t","parameters":{"type":"object","properties":{"a":{} "b":{}}}}', "a comma is expected"],
  ['{"name":"t","parameters":"{}"}', "must be a JSON Schema object"],
  [JSON.stringify([{ name: "t", parameters: '{"type":"object"}' }]), "must be a JSON Schema object"],
])("bad input names its cause (%#)", (text, cause) => {
  expect(() => readImport(text)).toThrow(cause);
});

test.each([{ city: "Paris" }, '{"city":"Paris"}', { query: "a", required: ["b"] }])(
  "a bare call with %j is not a tool",
  (parameters) => {
    expect(readImport(JSON.stringify({ name: "get_weather", parameters })).kind).toBe("log");
  },
);

test("sessions are told from tools, even a tool that mentions a link", () => {
  const session = exampleSession();
  expect(readImport(`[the session](${encodeLink(session, "https://example.com/")})`)).toEqual({
    kind: "session",
    session,
  });
  expect(readImport(JSON.stringify(session))).toEqual({ kind: "session", session });
  const edited = `// mine\n${JSON.stringify(session).replace(/}$/, ",}")}`;
  expect(readImport(`\`\`\`json\n${edited}\n\`\`\``)).toEqual({ kind: "session", session });
  expect(readImport('{"name":"t","description":"See /#s=1"}').kind).toBe("tools");
});
