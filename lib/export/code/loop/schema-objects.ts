import { isObject, type JsonObject } from "@/lib/json/value";
import type { LoopPlan } from "./plan";

/** Every object in the tools' parameters. Some are data and not schemas, which at worst adds code that is not needed. */
export function schemaObjects({ tools }: LoopPlan): JsonObject[] {
  const objects: JsonObject[] = [];
  for (const { definition } of tools) {
    JSON.parse(definition.parameters ?? "{}", (_key, value) => {
      if (isObject(value)) objects.push(value);
      return value;
    });
  }
  return objects;
}

/** In binary floating point, 19.99 is no multiple of 0.01. */
export const hasFractionalStep = ({ multipleOf }: JsonObject): boolean =>
  typeof multipleOf === "number" && !Number.isInteger(multipleOf);
