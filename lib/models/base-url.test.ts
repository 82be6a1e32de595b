import { expect, test } from "vitest";
import { readBaseUrl } from "./base-url";

test.each([
  [" https://example.com/v1/ ", "https://example.com/v1", []],
  ["https://example.com/v1/chat/completions", "https://example.com/v1", []],
  ["https://example.com/v1beta/models/m:generateContent?key=abc", "https://example.com/v1beta?key=••••••••", ["abc"]],
  ["https://example.com/d?api-version=2027&sig=a%2Fb", "https://example.com/d?api-version=2027&sig=••••••••", ["a/b"]],
  ["https://me:p%40ss@example.com/v1", "https://••••••••@example.com/v1", ["p@ss", btoa("me:p@ss")]],
  ["https://example.com/sk-0123456789abcdefg/v1", "https://example.com/••••••••/v1", ["sk-0123456789abcdefg"]],
])("%s", (typed, masked, secrets) => {
  expect(readBaseUrl(typed)).toMatchObject({ masked, secrets });
});

test.each(["localhost:8080", "javascript:alert(1)", "https://"])("%s is not a base URL", (typed) => {
  expect(readBaseUrl(typed)).toBeUndefined();
});
