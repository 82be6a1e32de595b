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
  `curl 'https://a.example/llm?api-version=2024-10-21&subscription-key=§&code=§' -d '{"a":1}'`,
  'POST /openai/deployments/d/chat/completions?code=§ HTTP/1.1\r\n\r\n{"a":1}',
  'INFO HTTP Request: POST https://a.example/v1/messages?code=§ "HTTP/1.1 200 OK"\n{"a":1}',
  String.raw`{"url": "https://a.example/v1/responses?a=§\u0026b=§"}`,
  '{"base_url": "https://a.example/llm?code=§"}',
  '{"headers": [{"name": "x-api-key", "value": "§"}, {"name": "accept", "value": "text/html5"}]}',
  '{"headers": [{"value": "Bearer §", "name": "Authorization"}]}',
  'map[Accept:[*/*] Authorization:[Bearer §]]\n{"a":1}',
  'map[X-Api-Key:[§]]\n{"a":1}',
  '{"authentication": {"type": "api_key", "key": "§"}}',
  String.raw`{"api_key": "§"} {"error": {"message": "Wrong key: §.\n§"}}`,
  `curl https://a.example -H 'X-Pass: §' -d '{"a":1}'\n{"error": "§ is unknown"}`,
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
  [`http.Header{"X-Api-Key":[]string{"${KEY}"}}`, `http.Header{"X-Api-Key":[]string{"${MASK}"}}`],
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
  '{"content": "Try POST https://a.example/v1/messages?page=2 or https://a.example/v1/responses?code=7"}',
  String.raw`{"arguments": "{\"url\": \"https://a.example/v1/messages?page=2\"}"}`,
  '{"authentication": {"type": "object", "properties": {"key": {"type": "string"}}}}',
])("leaves %s", (text) => {
  expect(withoutCredentials(text)).toEqual({ text, count: 0 });
});

test("a masked header's value stays elsewhere if it is an ordinary name", () => {
  const command = (header) => `curl https://a.example -H 'X-Model: ${header}' -d '{"model":"claude-sonnet-4-5"}'`;
  expect(withoutCredentials(command("claude-sonnet-4-5")).text).toBe(command(MASK));
});
