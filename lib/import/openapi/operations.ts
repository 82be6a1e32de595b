import type { JsonPath } from "@/lib/json/source";
import { asArray, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { referencePath } from "@/lib/schema/reference";
import { asCode } from "@/lib/schema/wording";
import { leftOut, type Note } from "./notes";
import { follow } from "./references";

const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace"]);
const PATH_FIELDS = /^(summary|description|servers|parameters|x-.*)$/;

export interface Operation {
  /** Such as `GET /pets/{id}`. */
  label: string;
  /** Where it is written. */
  path: JsonPath;
  fields: JsonObject;
  /** The path's, and then its own. */
  parameters: unknown[];
}

export type PlacedNote = Note & { path: JsonPath };

/** In the order of the description. */
export function operationsIn(root: JsonObject): { operations: Operation[]; notes: PlacedNote[] } {
  const operations: Operation[] = [];
  const onPaths: Note[] = [];
  const paths = follow(root.paths, { root, notes: onPaths }, "the paths in it are left out");
  const notes: PlacedNote[] = onPaths.map((note) => ({ ...note, path: ["paths"] }));
  for (const [route, written] of Object.entries(paths ?? {})) {
    if (route.startsWith("x-")) continue;
    const onRoute: Note[] = [];
    const item = follow(written, { root, notes: onRoute }, `the operations of ${asCode(route)} are left out`) ?? {};
    for (const [method, fields] of Object.entries(item)) {
      if (PATH_FIELDS.test(method)) continue;
      const label = `${method.toUpperCase()} ${route}`;
      if (!METHODS.has(method.toLowerCase()) || !isObject(fields)) {
        onRoute.push(leftOut(`${asCode(method)} under ${asCode(route)} is not an operation, and is left out.`));
        continue;
      }
      // The specification has no references to operations, but descriptions that are split into files do.
      const operation = follow(fields, { root, notes: onRoute }, `${asCode(label)} is left out`);
      if (!operation) continue;
      const holder = method in asObject(written) ? undefined : referencePath(asObject(written).$ref);
      operations.push({
        label,
        path: [...(holder ?? ["paths", route]), method],
        fields: { ...(!operation.description && { summary: item.summary }), ...operation },
        parameters: [...asArray(item.parameters), ...asArray(operation.parameters)],
      });
    }
    for (const note of onRoute) notes.push({ ...note, path: ["paths", route] });
  }
  return { operations, notes };
}

/** Unquoted in YAML, a name or a title can be a number. */
export const asText = (value: unknown): string | undefined =>
  typeof value === "number" ? String(value) : asString(value)?.trim() || undefined;
