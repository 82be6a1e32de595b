import type { JsonPath, JsonSource } from "@/lib/json/source";
import { Subschema } from "@/lib/schema/subschemas";
import { isGeminiDialect } from "@/lib/wire/gemini/schema-dialect";
import {
  bodyOf,
  hasUpperCaseType,
  OUTPUT_SCHEMA_FIELDS,
  SCHEMA_FIELDS,
  type ToolDefinition,
} from "@/lib/wire/tool-definition";
import type { Finding } from "../finding";
import type { Report, Rule } from "../rule";
import type { Audience } from "./audience";
import type { ToolsExample } from "./examples";

export interface Consequence {
  /** The position of the tool that it is about. Unset, it is about the whole list. */
  tool?: number;
  effect?: "rejected" | "changed";
  /** No official text says so. */
  isSecondHand?: boolean;
}

export type ToolFinding = Finding & Consequence;
export type ToolReport = Report & Consequence;

/** One schema of a tool: that of its parameters, or of its result. */
export interface SchemaSubject {
  audience: Audience;
  root?: Subschema;
  /** The root and every schema in it. */
  schemas: Subschema[];
}

export interface ToolSubject extends SchemaSubject {
  definition: ToolDefinition;
  source: JsonSource;
  /** Holds the name and the schemas. */
  body: JsonSource;
  bodyPath: JsonPath;
  schemaField?: string;
  isStrict: boolean;
  /** The schema goes to Gemini in `parameters`, which takes less than JSON Schema. */
  isGeminiSubset: boolean;
}

/** What the rules on a whole list need to know of a tool, as plain data. */
export interface ToolSummary {
  name: string;
  description: string;
  bodyPath: JsonPath;
  isStrict: boolean;
  optionalCount: number;
  unionCount: number;
}

export interface ListSubject {
  audience: Audience;
  /** Undefined for a definition that cannot be read. */
  tools: (ToolSummary | undefined)[];
}

export type SchemaRule<Subject = ToolSubject> = Rule<Subject, ToolsExample, Consequence>;

export function subjectOf(source: JsonSource, definition: ToolDefinition, audience: Audience): ToolSubject {
  const { wire, isSent } = audience;
  const body = bodyOf(source);
  const bodyPath = body === source ? [] : ["function"];
  const schemaField = SCHEMA_FIELDS.find((field) => body.at(field)?.type === "object");
  const isSentAsParameters = isSent ? schemaField === "parameters" : definition.geminiParameters !== undefined;
  // Respelling takes `strict` from beside `function` too, in the formats that have no such wrapper.
  const strict = body.at("strict") ?? (isSent || wire === "openai-chat" ? undefined : source.at("strict"));
  return {
    ...schemaIn({ audience, body, bodyPath }, schemaField),
    definition,
    source,
    body,
    bodyPath,
    schemaField,
    isStrict: strict?.text === "true" && wire !== "gemini",
    isGeminiSubset: wire === "gemini" && isSentAsParameters,
  };
}

export function outputSchemaOf(tool: ToolSubject): SchemaSubject {
  const field = OUTPUT_SCHEMA_FIELDS.find((name) => tool.body.at(name)?.type === "object");
  return schemaIn(tool, field);
}

function schemaIn(tool: Pick<ToolSubject, "audience" | "body" | "bodyPath">, field: string | undefined): SchemaSubject {
  const { audience, body, bodyPath } = tool;
  const source = field && body.at(field);
  if (!source) return { audience, schemas: [] };
  const isDialect = audience.isSent
    ? audience.wire === "gemini" && (field === "parameters" || field === "response")
    : isGeminiDialect(source) || (OUTPUT_SCHEMA_FIELDS.includes(field) && hasUpperCaseType(source));
  const root = new Subschema(source, [...bodyPath, field], isDialect);
  return { audience, root, schemas: root.all };
}

export function summaryOf({ definition, bodyPath, isStrict, schemas }: ToolSubject): ToolSummary {
  const isUnion = (schema: Subschema): boolean => schema.types.length > 1 || schema.has("anyOf");
  return {
    name: definition.name,
    description: definition.description ?? "",
    bodyPath,
    isStrict,
    optionalCount: schemas.reduce((count, schema) => count + schema.optionalProperties.length, 0),
    unionCount: schemas.filter((schema) => schema.propertyName !== undefined && isUnion(schema)).length,
  };
}
