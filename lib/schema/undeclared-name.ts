import type { JsonSource } from "@/lib/json/source";
import { Shape } from "./shape";

const SCALAR_TYPES = new Set<unknown>(["string", "number", "integer", "boolean"]);

/** The path of the first name in a condition that the schema does not declare, and so no valid call has. */
export function undeclaredName(condition: JsonSource, schemaText: string): string[] | undefined {
  const search = (wanted: JsonSource, shape: Shape, path: string[]): string[] | undefined => {
    for (const [key, operand] of wanted.members) {
      if (key.startsWith("$")) continue;
      const isScalar = shape.parts.some(({ schema }) => SCALAR_TYPES.has(schema.type));
      if ((shape.declaresProperties || isScalar) && !shape.declaredNames.includes(key)) return [...path, key];
      const deeper = search(operand, shape.child(key), [...path, key]);
      if (deeper) return deeper;
    }
    return undefined;
  };
  return search(condition, Shape.of(JSON.parse(schemaText)), []);
}
