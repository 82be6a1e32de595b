const FIRST_LINE = /^(?![ \t\uFEFF]*(?:#|%|---|```|$))\uFEFF?([ \t]*)(.{1,200})/m;
const VERSION_FIELD = String.raw`["']?(?:openapi|swagger)["']?\s{0,20}:\s{0,20}["']?\d`;
const IN_BRACES = new RegExp(String.raw`(?<![\w\\"'])${VERSION_FIELD}`);
const YAML_KEY = /^["']?[\w$.-]+["']?\s*:/;

/** A quick look, to decide whether the reader is worth loading. The reader has the last word. */
export function looksLikeOpenApi(text: string): boolean {
  const [, indent = "", first = ""] = FIRST_LINE.exec(text) ?? [];
  if (/^(\{|\/[/*])/.test(first)) return IN_BRACES.test(text);
  return YAML_KEY.test(first) && new RegExp(`^\uFEFF?${indent}${VERSION_FIELD}`, "m").test(text);
}
