import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { parseStrict } from "@/lib/json/source";
import { PROVIDERS } from "@/lib/models/providers";
import { checkHistory } from "@/lib/rules/check-history";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { corpusPath } from "./corpus";

const textAt = (...path) => readFileSync(corpusPath(...path), "utf8");
const recordings = JSON.parse(textAt("recordings/index.json")).filter(({ request }) => request);
const cases = JSON.parse(textAt("cases/index.json"));

function check(wire, text, url = "") {
  const body = parseStrict(text).source;
  const provider = PROVIDERS.find(({ baseUrl }) => url.startsWith(baseUrl))?.id;
  const model = body.at("model")?.string ?? /models\/([^:]+):/.exec(url)?.[1];
  return checkHistory({
    transcript: readTranscript(wire, body),
    target: { wire, provider, model },
    isTranslated: false,
    mayEndOnCalls: false,
  });
}

test.each(recordings.filter(({ status }) => status === 200))(
  "$request was accepted, and raises nothing",
  ({ wire, request, url }) => {
    const text = textAt("recordings", request);
    expect(check(wire, text, url)).toEqual([]);
    expect(check(wire, text).filter(({ severity }) => severity === "error")).toEqual([]);
  },
);

test.each([
  ["openai-responses/37-2.request.json", "history/dangling-reasoning"],
  ["openai-responses/40-1.request.json", "history/interrupted-calls"],
])("%s was refused for %s", (file, rule) => {
  const { wire, url } = recordings.find(({ request }) => request === file);
  expect(check(wire, textAt("recordings", file), url)).toMatchObject([{ rule, severity: "error" }]);
});

test.each(cases.filter(({ kind }) => kind === "history"))(
  "$file has one finding, and none once fixed",
  ({ file, wire, says, pointer }) => {
    const text = textAt("cases", file);
    const [finding, ...others] = check(wire, text);
    expect(others).toEqual([]);
    expect(`${finding.rule} ${finding.message}`).toMatch(new RegExp(says, "i"));
    expect(pointer).toContain(`/${finding.path.slice(0, 2).join("/")}`);
    if (finding.fix) expect(check(wire, applyEdits(text, finding.fix.edits))).toEqual([]);
  },
);

test.each(cases.filter(({ kind }) => kind === "clean"))("$file is clean", ({ file, wire }) => {
  expect(check(wire, textAt("cases", file))).toEqual([]);
});
