import { asObject, type JsonObject } from "@/lib/json/value";
import { asCode } from "@/lib/schema/wording";
import { ANTHROPIC_PROPERTY_NAME, legalNames, safePropertyName } from "@/lib/wire/tool-name";
import { bestMedia } from "./media";
import { changed, leftOut } from "./notes";
import { asText, type Operation } from "./operations";
import { follow, type Scope } from "./references";

/** Of two with one name, the one in the earlier place keeps it. */
const PLACES = ["path", "query", "header", "cookie"];
const CREDENTIAL_NAME = /^(proxy-)?authorization$|^(x-)?(api[-_]?key|(access|auth)[-_]?token)$/i;
/** The specification says to ignore parameters for these. */
const SET_BY_CLIENT = /^(accept|content-type)$/i;
/** Swagger 2.0 has these on the parameter itself, and descriptions that were updated by hand keep them there. */
const SWAGGER_KEYWORD = /^(type|format|items|enum|default|pattern|(min|max)(imum|Length|Items))$/;

export interface Parameter {
  /** As a property of the tool. */
  name: string;
  isRequired: boolean;
  /** As written, with the parameter's own description and example. */
  schema: JsonObject;
}

interface Declared {
  name: string;
  place: string;
  fields: JsonObject;
}

/** Headers are the same in any case. */
const keyOf = (place: string, name: string): string => `${place} ${place === "header" ? name.toLowerCase() : name}`;
const inWords = ({ name, place }: Declared): string => `The ${place} parameter ${asCode(name)}`;

/** The parameters that the description's security schemes name. */
export function credentialsOf(root: JsonObject): Set<string> {
  const schemes = Object.values(asObject(asObject(root.components).securitySchemes)).map(asObject);
  return new Set(schemes.map((scheme) => keyOf(asText(scheme.in) ?? "", asText(scheme.name) ?? "")));
}

export function parametersOf(operation: Operation, credentials: Set<string>, scope: Scope): Parameter[] {
  const kept = declaredIn(operation, scope).filter((declared) => {
    const reason = reasonToOmit(declared, credentials);
    if (reason) scope.notes.push(changed(`${inWords(declared)} is left out: ${reason}.`));
    return !reason;
  });
  const names = namesFor(kept);
  return kept.map((declared, position) => {
    const name = names[position] as string;
    if (name !== declared.name) scope.notes.push(changed(`${inWords(declared)} is named ${asCode(name)}.`));
    const isRequired = declared.place === "path" || declared.fields.required === true;
    return { name, isRequired, schema: schemaOf(declared.fields) };
  });
}

function declaredIn({ label, parameters }: Operation, scope: Scope): Declared[] {
  const byKey = new Map<string, Declared>();
  for (const written of parameters) {
    const fields = follow(written, scope, "that parameter is left out");
    if (!fields) continue;
    const [name, place = ""] = [asText(fields.name), asText(fields.in)];
    if (name && PLACES.includes(place)) byKey.set(keyOf(place, name), { name, place, fields });
    else {
      const subject = name ? `The parameter ${asCode(name)}` : "A parameter";
      scope.notes.push(leftOut(`${subject} is left out: it needs a \`name\`, and an \`in\` of ${PLACES.join(", ")}.`));
    }
  }
  for (const [, name = ""] of label.matchAll(/\{([^{}]+)\}/g)) {
    if (byKey.has(keyOf("path", name))) continue;
    byKey.set(keyOf("path", name), { name, place: "path", fields: { schema: { type: "string" } } });
    scope.notes.push(changed(`The path has ${asCode(`{${name}}`)} and no parameter for it, so a string is added.`));
  }
  return PLACES.flatMap((place) => [...byKey.values()].filter((declared) => declared.place === place));
}

function reasonToOmit({ name, place }: Declared, credentials: Set<string>): string | undefined {
  if (place === "path") return undefined;
  if (credentials.has(keyOf(place, name)) || CREDENTIAL_NAME.test(name)) return "a model should not handle credentials";
  return place === "header" && SET_BY_CLIENT.test(name) ? "the HTTP client sets it" : undefined;
}

function namesFor(parameters: Declared[]): string[] {
  const taken = new Set<string>();
  const keepsName = parameters.map(
    ({ name }) => ANTHROPIC_PROPERTY_NAME.test(name) && !taken.has(name) && taken.add(name),
  );
  const wanted = parameters
    .filter((_, position) => !keepsName[position])
    .map(({ name, place }) => {
      const safe = safePropertyName(name);
      return safe === "" || taken.has(safe) ? `${place}_${safe || "parameter"}` : safe;
    });
  const others = legalNames(wanted, taken).values();
  return parameters.map(({ name }, position) => (keepsName[position] ? name : (others.next().value as string)));
}

function schemaOf(fields: JsonObject): JsonObject {
  const { schema, content, description, deprecated, example, examples } = fields;
  const beside = Object.entries(fields).filter(([keyword]) => SWAGGER_KEYWORD.test(keyword));
  const values = Object.values(asObject(examples)).flatMap((named) =>
    asObject(named).value === undefined ? [] : [asObject(named).value],
  );
  return {
    ...Object.fromEntries(beside),
    ...asObject(schema ?? bestMedia(content)?.fields.schema),
    ...(asText(description) && { description: asText(description) }),
    ...(deprecated === true && { deprecated }),
    ...(example !== undefined && { example }),
    ...(values.length > 0 && { examples: values }),
  };
}
