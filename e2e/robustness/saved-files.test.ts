import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { checkText } from "@/lib/cli/check/check-text";
import { readInput } from "@/lib/cli/check/read-input";
import { readConfigFile } from "@/lib/cli/mcp/config-file";
import { openInput } from "@/lib/cli/open-session";
import { temporaryFolder } from "@/lib/cli/servers.testing";
import { looksLikeOpenApi } from "@/lib/import/openapi/detect";
import { readApi } from "@/lib/import/openapi/read-api";
import { readTemplateFiles } from "@/lib/prompt/sources/files";
import { encodeLink } from "@/lib/session/link/link";
import { BFCL, EXCHANGES, OPENAPI, RECORDING, SESSION_FILES, SPELLINGS } from "./samples";

const withCrlf = (text) => text.replace(/\r?\n/g, "\r\n");

const WAYS_OF_SAVING = {
  "with a byte order mark": (text) => `\uFEFF${text}`,
  "with CRLF": withCrlf,
  "by PowerShell": (text) => Buffer.from(`\uFEFF${withCrlf(text)}\r\n`, "utf16le"),
  "as UTF-16, big end first": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "without its last line end": (text) => text.trimEnd(),
  "between blank lines": (text) => `\n\n${text}\n\n\n`,
};

function onDisk(content) {
  const path = join(temporaryFolder({}), "saved");
  writeFileSync(path, content);
  return path;
}

const imported = (content) => openInput(onDisk(content));

async function diagnosis(content) {
  const { findings, ...rest } = await checkText(await readInput(onDisk(content)), undefined);
  return { ...rest, findings: findings.map(({ line, ...finding }) => finding) };
}

async function apiTools(content) {
  const text = await readInput(onDisk(content));
  expect(looksLikeOpenApi(text)).toBe(true);
  return readApi(text).tools.map(({ definition, mock }) => [definition, mock]);
}

const template = (name) => async (content) => {
  const { variants, ...rest } = await readTemplateFiles([new File([content], name)]);
  return { ...rest, lines: variants.default.trim().split(/\r?\n/) };
};

const session = JSON.parse(SESSION_FILES[1]);
const mailedLink = encodeLink(session, "https://example.org/").replace(/.{72}/g, "$&\n");
const faulty = (request) => JSON.parse(JSON.stringify(request).replace(/"unit(\\?":\\?"celsius)/, '"units$1'));
const MCP_CONFIG = { mcpServers: { blåbær: { command: "npx", args: ["-y", "bær"] } } };
const TEMPLATE = "{% for m in messages %}\n<｜{{ m.role }}｜>\n{% endfor %}\n";

const recorded = RECORDING.trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each([
  ["laid out by `jq .`", recorded.map((entry) => JSON.stringify(entry, null, 2)).join("\n")],
  ["gathered by `jq -s`", JSON.stringify(recorded, null, 2)],
  ["in a code fence", `\`\`\`jsonl\n${RECORDING}\`\`\``],
  ["with its keys in another order", RECORDING.replace(/^\{("format":"[\w-]+"),(.*)\}/, "{$2,$1}")],
])("a recording reads alike %s", async (_, text) => {
  expect(text).not.toBe(RECORDING);
  expect(await imported(text)).toEqual(await imported(RECORDING));
});

describe.each([
  ["a session with tests", SESSION_FILES[1], imported],
  ["a link that a mail client wrapped", `Look at this:\n\n<${mailedLink}>\n`, imported],
  ["a recording", RECORDING, imported],
  ["BFCL cases", BFCL, imported],
  ["a list of tools", JSON.stringify(EXCHANGES[0].request.tools, null, 2), imported],
  ...Object.entries(SPELLINGS).map(([name, spell]) => [
    `a request (${name})`,
    spell(faulty(EXCHANGES[0].request)),
    diagnosis,
  ]),
  ...EXCHANGES.map(({ wire, stream }) => [`a stream (${wire})`, stream, diagnosis]),
  ["OpenAPI JSON", OPENAPI, apiTools],
  ["OpenAPI YAML", stringify(JSON.parse(OPENAPI)), apiTools],
  ["an MCP config", JSON.stringify(MCP_CONFIG, null, 2), (content) => readConfigFile(onDisk(content), {})],
  ["a chat template", TEMPLATE, template("chat_template.jinja")],
  [
    "a tokenizer config",
    JSON.stringify({ chat_template: TEMPLATE, eos_token: "｜" }, null, 2),
    template("config.json"),
  ],
])("%s reads alike when it is saved", (_, text, read) => {
  test.each(Object.keys(WAYS_OF_SAVING))("%s", async (way) => {
    expect(await read(WAYS_OF_SAVING[way](text))).toEqual(await read(text));
  });
});
