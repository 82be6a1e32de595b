import { expect, test } from "vitest";
import { suitsMarkdown } from "./suits-markdown";

test.each([
  "> - 1. **Deep**, but not that deep",
  `| City | Sky |\n|---|---|\n${"| **Oslo** | clear |\n".repeat(100)}`,
  "A paragraph with *stress* and a [link](https://example.org).\n\n".repeat(300),
  `# Title\n${"-".repeat(200)}`,
])("ordinary Markdown is laid out (%#)", (text) => {
  expect(suitsMarkdown(text)).toBe(true);
});

test.each([
  "No marks at all.",
  "> ".repeat(5000),
  `Here:\n${"- ".repeat(3000)}`,
  "1. ".repeat(3000),
  "*a ".repeat(3000) + "b* ".repeat(3000),
  "*".repeat(9000),
  "[".repeat(9000),
  `${"|a".repeat(2000)}\n${"|-".repeat(2000)}\na`,
  `a|b\n-|-\n${"a\n".repeat(5000)}`,
])("plain text, and what a stuck model writes, stay as they are (%#)", (text) => {
  expect(suitsMarkdown(text)).toBe(false);
});
