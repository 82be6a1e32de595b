import { asArray, asObject, type JsonObject } from "@/lib/json/value";
import { asCode } from "@/lib/schema/wording";
import { ANTHROPIC_PROPERTY_NAME, legalNames } from "@/lib/wire/tool-name";
import { bestMedia } from "./media";
import { changed, namesInWords } from "./notes";
import { asText } from "./operations";
import type { Parameter } from "./parameters";
import { follow, type Scope } from "./references";
import { isAnnotation, partsOf } from "./schema/children";
import type { Converter, Omissions } from "./schema/converter";

/** The part of an object's schema that can be put beside other properties. */
interface Members {
  properties: Map<string, unknown>;
  required: string[];
  isClosed?: boolean;
  description?: string;
}

type InputScope = Scope & Omissions & { converter: Converter };

const OF_PLAIN_OBJECT = new Set(["type", "properties", "required", "additionalProperties", "allOf", "$ref"]);

/** One object for the parameters and the body, with nothing at its root that a provider refuses. */
export function inputSchema(parameters: Parameter[], requestBody: unknown, scope: InputScope): JsonObject {
  const own = new Map(parameters.map(({ name, schema }) => [name, scope.converter.convert(schema, scope)]));
  const body = bodyMembers(requestBody, new Set(own.keys()), scope);
  const required = [...parameters.filter(({ isRequired }) => isRequired).map(({ name }) => name), ...body.required];
  return {
    type: "object",
    ...(body.description && { description: body.description }),
    properties: Object.fromEntries([...own, ...body.properties]),
    required: [...new Set(required)],
    ...(body.isClosed && { additionalProperties: false }),
  };
}

function bodyMembers(requestBody: unknown, taken: Set<string>, scope: InputScope): Members {
  if (!requestBody) return { properties: new Map(), required: [] };
  const body = follow(requestBody, scope, "any body is allowed") ?? {};
  const media = bestMedia(body.content);
  if (media && !media.isJson)
    scope.notes.push(changed(`The body is ${asCode(media.type)}, and the model writes it as JSON.`));
  const schema = scope.converter.convert(
    media?.fields.schema ?? (media?.isJson === false ? { type: "string" } : {}),
    scope,
  );
  const isRequired = body.required === true;
  const members = membersOf(schema, scope);
  const obstacle = members && obstacleTo(members, taken, isRequired);
  const description = asText(body.description);
  if (members && !obstacle) return { ...members, description };

  const name = legalNames([taken.has("body") ? "request_body" : "body"], taken)[0] as string;
  scope.notes.push(changed(`The body is under ${asCode(name)}, because ${obstacle ?? "it is not a plain object"}.`));
  return {
    properties: new Map([[name, description ? { ...schema, description } : schema]]),
    required: isRequired ? [name] : [],
  };
}

/** Undefined for anything but an object that lists its properties, perhaps in several parts. */
function membersOf(schema: JsonObject, scope: InputScope): Members | undefined {
  const parts = partsOf(schema, (reference) => {
    const { schema: target, notes, hidden } = scope.converter.shared(reference);
    scope.notes.push(...notes);
    scope.hidden.push(...hidden);
    return target;
  });
  if (!parts.every(isPlainObject) || !parts.some(({ properties }) => properties)) return undefined;
  const properties = new Map<string, unknown>();
  for (const [name, property] of parts.flatMap((part) => Object.entries(asObject(part.properties)))) {
    const earlier = properties.get(name);
    const isNew = earlier === undefined || JSON.stringify(earlier) === JSON.stringify(property);
    properties.set(name, isNew ? property : { allOf: [earlier, property] });
  }
  return {
    properties,
    required: parts.flatMap(({ required }) => asArray(required).flatMap((name) => asText(name) ?? [])),
    isClosed: parts.some(({ additionalProperties }) => additionalProperties === false),
  };
}

function isPlainObject(schema: JsonObject): boolean {
  const { type = "object", additionalProperties = false } = schema;
  const hasOtherRules = Object.keys(schema).some((keyword) => !OF_PLAIN_OBJECT.has(keyword) && !isAnnotation(keyword));
  const isFreeForm = additionalProperties === true && Object.keys(asObject(schema.properties)).length === 0;
  return type === "object" && !hasOtherRules && !isFreeForm && typeof additionalProperties === "boolean";
}

/** Why the body's properties cannot stand beside the parameters. */
function obstacleTo({ properties, required }: Members, taken: Set<string>, isRequired: boolean): string | undefined {
  const names = [...properties.keys()];
  const clashing = names.filter((name) => taken.has(name));
  if (clashing.length > 0) return `it shares ${namesInWords(clashing)} with the parameters`;
  const refused = names.filter((name) => !ANTHROPIC_PROPERTY_NAME.test(name));
  if (refused.length > 0) return `not every provider takes ${namesInWords(refused)} as a parameter's name`;
  return !isRequired && required.length > 0 ? "it is optional and has required properties" : undefined;
}
