import { expect, test } from "vitest";
import { MASK } from "@/lib/session/secrets";
import { withoutCredentials } from "./credentials";
import { readPaste } from "./read-paste";

const KEY = "a1b2c3d4e5f6";

test.each([
  `curl https://a.example/v1 -H "Authorization: Bearer §" -H 'X-Team: §' -H "Accept: */*" -d '{"a":1}'`,
  `curl https://a.example/v1 -u § --header=api-key:§ -d '{"a":1}'`,
  `curl "https://a.example/v1beta/m:generateContent?alt=sse&key=§" -d '{"a":1}'`,
  'POST /v1 HTTP/1.1\r\nx-api-key: §\r\nAuthorization: Basic §\r\n\r\n{"a":1}',
  '{"headers": {"X-Goog-Api-Key": "§", "authorization": "Bearer §"}}',
  '{"mcp_servers": [{"authorization_token": "§"}]}',
  String.raw`{"log": "{\"api_key\": \"§\"}"}`,
  "{'headers': [(b'x-api-key', b'§')]}",
  "completion(model='m', api_key='§')",
  "{ apiKey: '§', headers: { 'helicone-auth': `Bearer §` } }",
  'OPENAI_API_KEY=§ node run.js\n{"a":1}',
])("masks %s", (template) => {
  const masked = withoutCredentials(template.replaceAll("§", KEY));
  expect(masked).toEqual({ text: template.replaceAll("§", MASK), count: template.split("§").length - 1 });
  expect(readPaste(masked.text).root).toBeDefined();
  expect(withoutCredentials(masked.text).count).toBe(0);
});

test.each([
  ["Cookie: a=1; b=2\n", `Cookie: ${MASK}\n`],
  ["https://me:pass@a.example/", `https://${MASK}@a.example/`],
  ["curl -u me:pass https://a.example/", `curl -u ${MASK} https://a.example/`],
  [`{"content": "use\\nsk-${"x".repeat(20)} now"}`, `{"content": "use\\n${MASK} now"}`],
])("masks %s", (text, masked) => {
  expect(withoutCredentials(text)).toEqual({ text: masked, count: 1 });
});

test.each([
  `curl https://a.example -H "Authorization: Bearer $OPENAI_API_KEY" -H "x-api-key: \${KEY}" -H "anthropic-version: 2023-06-01"`,
  '{"properties": {"api_key": {"type": "string"}, "password": {}}, "required": ["api_key", "address_line1"]}',
  '{"content": "Authorization: granted. My cookie: oat. Run curl https://a.example -H \'X-Mode: fast\'"}',
  '{"arguments": {"cookie": "chocolate", "authorization": "pending", "key": "C4", "next_page_token": "abc123def456"}}',
  "create(api_key=os.environ['KEY'], token=token)\n{ apiKey: process.env.KEY_2 }",
  '{"url": "https://a.example/search?key=blue"}',
])("leaves %s", (text) => {
  expect(withoutCredentials(text)).toEqual({ text, count: 0 });
});
