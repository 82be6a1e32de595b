import { expect, test } from "vitest";
import { parseStrict, parseTyped } from "@/lib/json/source";
import { schemaSpanAt } from "./locate";

const TEXT = `{"name": "t", "parameters": {
  "properties": {
    "city": {"type": "string"}, // typed by hand
    "stops": {"items": {"$ref": "#/$defs/Stop"}},
    "point": {"prefixItems": [{"title": "x"}], "items": {"title": "rest"}},
    "tags": {"additionalProperties": {"title": "tag"}},
    "pet": {"oneOf": [
      {"properties": {"kind": {"const": "cat"}, "age": {"title": "cat"}}},
      {"properties": {"kind": {"const": "dog"}, "age": {"title": "dog"}}}
    ]}
  },
  "allOf": [{"properties": {"added": true}}],
  "$defs": {"Stop": {"properties": {"next": {"$ref": "#/$defs/Stop"}, "nights": {"minimum": 1}}}}
}}`;

test.each([
  [["city"], '"city": {"type": "string"}'],
  [["stops", 2, "next", "nights"], '"nights": {"minimum": 1}'],
  [["point", 0], '{"title": "x"}'],
  [["point", 1], '"items": {"title": "rest"}'],
  [["tags", "any"], '"additionalProperties": {"title": "tag"}'],
  [["pet", "age"], '"age": {"title": "dog"}'],
  [["added"], '"added": true'],
  [["other"], undefined],
  [["constructor"], undefined],
  [["city", "name"], undefined],
])("%j", (path, described) => {
  const span = schemaSpanAt(
    parseTyped(TEXT).source.at("parameters"),
    path,
    parseStrict('{"pet":{"kind":"dog"}}').source,
  );
  expect(span && TEXT.slice(span.offset, span.offset + span.length)).toBe(described);
});
