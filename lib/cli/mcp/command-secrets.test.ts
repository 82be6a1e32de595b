import { expect, test } from "vitest";
import { createMasker } from "@/lib/session/secrets";
import { secretsIn } from "./command-secrets";
import { wordsOf } from "./command-words";

const masked = (line, text) => createMasker(secretsIn(wordsOf(line)))(text);

test.each([
  ["shop --verbose --api-key planted1234", "planted1234"],
  ["DB_PASSWORD='correct horse 9' shop", "correct horse 9"],
  ["DB_PASS=planted1234 shop", "planted1234"],
  ['mcp-remote --header "Authorization: Bearer planted1234"', "planted1234"],
  ["mcp-remote --header X-Api-Key:planted1234", "planted1234"],
  [`HEADERS='{"Authorization": "Bearer planted1234"}' shop`, "planted1234"],
  ["mcp-remote https://example.com/s/a1b2c3d4e5f6a7b8c9d0/mcp", "a1b2c3d4e5f6a7b8c9d0"],
  ["API=https://example.com/?page=1&key=planted1234&b=2 shop", "planted1234"],
  ["DB='Server=x;Password=planted1234;User=me' shop", "planted1234"],
  ["sh -c 'shop --token planted1234'", "planted1234"],
])("%s gives a secret away", (line, secret) => {
  expect(masked(line, `It is ${secret}.`)).toBe("It is ••••••••.");
});

test.each([
  ["GIT_AUTHOR_EMAIL", "jonathan@example.com"],
  ["AUTH_MODE", "oauth2-client"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/home/me/gcp1.json"],
  ["API", "https://example.com/v1beta1/orders2024"],
])("%s=%s stays in a result", (name, value) => {
  expect(masked(`${name}=${value} shop`, value)).toBe(value);
});
