import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readServeArguments } from "../serve-arguments";
import { temporaryFolder } from "../servers.testing";
import { readConfigFile } from "./config-file";
import { namedServers } from "./named-servers";

function read(content, environment = {}) {
  const file = join(temporaryFolder({}), "mcp.json");
  writeFileSync(file, content);
  return readConfigFile(file, environment);
}

test.each([
  ["npx -y @modelcontextprotocol/server-filesystem@latest /home/me", "server-filesystem"],
  ["/usr/local/bin/node 'my servers/weather/dist/index.js'", "weather"],
  ["API_KEY=abc uvx mcp-server-git --repository .", "mcp-server-git"],
  ["docker run -i --rm -e SHOP_TOKEN -v /home/me:/data ghcr.io/acme/shop-server:1", "shop-server"],
  ["cd ~/shop && node index.js", "shop"],
  ["uv run --with mcp weather.py", "weather"],
  ["java -jar shop.jar", "shop"],
  ["python3.12 -m shop.py", "shop"],
  ["https://example.com/s/a1b2c3d4e5/mcp/?key=abc", "https://example.com/s/••••••••/mcp/?key=••••••••"],
])("%s is named %s", (command, name) => {
  const names = namedServers(readServeArguments(["--mcp", command, "--mcp", command]), {}).map((spec) => spec.name);
  expect(names).toEqual([name, `${name}-2`]);
});

const CLEAN = '{"mcpServers": {"files": {"command": "npx", "args": ["-y", "a b", "8080"], "env": {"DEBUG": "true"}}}}';

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll(", ", ",\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["comments and trailing commas", `// Mine\n${CLEAN.replace("]", ",]")}`],
  ["bare numbers and booleans", CLEAN.replace('"8080"', "8080").replace('"true"', "true")],
  ["VS Code's key", CLEAN.replace("mcpServers", "servers")],
])("a file with %s reads like a clean one", (_name, content) => {
  expect(read(CLEAN).specs).toMatchObject([{ name: "files", args: ["-y", "a b", "8080"], env: { DEBUG: "true" } }]);
  expect(read(content)).toEqual(read(CLEAN));
});

test("variables are filled in, secrets are noticed, and what cannot be used is named", () => {
  const variable = (text) => `$\{${text}}`;
  const mcpServers = {
    db: {
      command: "db",
      args: ["postgres://me:hunter22@db/x", variable("MODE:-ro")],
      env: { DB_TOKEN: variable("T") },
    },
    web: { type: "http", url: "https://example.com/mcp", headers: { Authorization: `Bearer ${variable("env:T")}` } },
    old: { type: "sse", url: "https://example.com/sse" },
    off: { command: "x", disabled: true },
  };
  expect(read(JSON.stringify({ mcpServers }), { T: "t0ken-t0ken" })).toMatchObject({
    specs: [
      { args: [expect.any(String), "ro"], secrets: ["t0ken-t0ken", "hunter22"] },
      { kind: "http", headers: { Authorization: "Bearer t0ken-t0ken" } },
    ],
    skipped: [expect.stringContaining("old uses HTTP+SSE"), "off is disabled."],
  });
  expect(() => read(JSON.stringify({ mcpServers }))).toThrow('"db" needs the environment variable T');
});

test.each([
  ['{"mcpServers": {', "is not JSON at line 1"],
  ['{"files": {}}', "names no server"],
  ['{"mcpServers": {"a": {}}}', '"a" needs a "command"'],
  ['{"mcpServers": {"a": {"command": "x", "args": "-y"}}}', "at args: it has to be a list"],
])("%s is refused", (content, message) => {
  expect(() => read(content)).toThrow(message);
});
