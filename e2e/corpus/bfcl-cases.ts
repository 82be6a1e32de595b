import { readFileSync } from "node:fs";
import { corpusPath } from "./corpus";

const JSON_SCHEMA_TYPES = { dict: "object", float: "number", tuple: "array", any: undefined };

const withJsonSchemaTypes = (key, value) =>
  key === "type" && typeof value === "string" && Object.hasOwn(JSON_SCHEMA_TYPES, value)
    ? JSON_SCHEMA_TYPES[value]
    : value;

/** The lines of a BFCL file, with its type names turned into JSON Schema's. */
export function readCases(...path) {
  const lines = readFileSync(corpusPath("bfcl", ...path), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line, withJsonSchemaTypes));
}
