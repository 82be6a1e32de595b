import { upgradeFromTwoToThree } from "@scalar/openapi-upgrader/2.0-to-3.0";
import { valueAtPath } from "@/lib/json/place";
import type { JsonPath } from "@/lib/json/source";
import { asArray, asObject, isObject, type JsonObject } from "@/lib/json/value";
import { asCode } from "@/lib/schema/wording";
import { UnreadablePaste } from "../../text/paste";
import { readJson } from "./json";
import { Places } from "./places";
import { readYaml } from "./yaml";

export interface ApiDocument {
  /** OpenAPI 3, whichever version was written. */
  root: JsonObject;
  /** Such as "OpenAPI 3.1". */
  version: string;
  repeatedKeys: Places["repeatedKeys"];
  offsetOf(path: JsonPath): number;
}

const VERSION_FIELDS = ["openapi", "swagger"];
const READ_VERSIONS = ["OpenAPI 3.0", "OpenAPI 3.1", "Swagger 2.0"];
const JSON_START = /^\s*(\/[/*]|\{\s*["/])/;

/** Undefined if the text turns out to be something else, such as a log that holds a description. */
export function readDocument(given: string): ApiDocument | undefined {
  const text = /^\s*```/.test(given) ? withoutFence(given) : given;
  const places = new Places();
  const isJson = JSON_START.test(text);
  if (isJson && !VERSION_FIELDS.some((field) => valueAtPath(text, [field]))) return undefined;
  const written = asObject(isJson ? readJson(text, places) : readYaml(text, places));
  const version = versionOf(written);
  if (version === undefined) return undefined;
  if (!READ_VERSIONS.includes(version)) {
    throw new UnreadablePaste(`This is ${version}. Toolfiddle reads OpenAPI 3.0 and 3.1, and Swagger 2.0.`);
  }
  return {
    root: version === "Swagger 2.0" ? upgraded(written) : written,
    version,
    repeatedKeys: places.repeatedKeys,
    offsetOf: (path) => places.offsetOf(written, path),
  };
}

/** Spaces take its place, so that everything else stays where it was. */
function withoutFence(text: string): string {
  const blank = (fence: string): string => " ".repeat(fence.length);
  return text.replace(/```\w*/, blank).replace(/```(?=\s*$)/, blank);
}

function versionOf({ openapi, swagger }: JsonObject): string | undefined {
  const written = openapi ?? swagger;
  // Unquoted in YAML, `3.0` is the number 3.
  const [, major, minor = "0"] = /^(\d+)(?:\.(\d+))?/.exec(typeof written === "object" ? "" : String(written)) ?? [];
  return major && `${openapi === undefined ? "Swagger" : "OpenAPI"} ${major}.${minor}`;
}

function upgraded(swagger: JsonObject): JsonObject {
  try {
    // The upgrader changes values in place, and YAML's aliases share theirs.
    return upgradeFromTwoToThree({ ...JSON.parse(JSON.stringify(swagger)), swagger: "2.0" }) as JsonObject;
  } catch {
    const cause = misshapenParameter(swagger) ?? "a value in it is not of the type that the specification gives it";
    throw new UnreadablePaste(`This Swagger 2.0 description could not be converted: ${cause}.`);
  }
}

/** The usual cause is a list of bare names. */
function misshapenParameter({ paths }: JsonObject): string | undefined {
  for (const [route, item] of Object.entries(asObject(paths))) {
    const owners = [item, ...Object.values(asObject(item))];
    const parameters = owners.flatMap((owner) => asArray(asObject(owner).parameters));
    if (!parameters.every(isObject)) return `a parameter of ${asCode(route)} is not an object`;
  }
}
