import type { JsonPath, JsonSource } from "@/lib/json/source";
import { Shape } from "./shape";

/**
 * Where the schema's text describes the argument at `path`: from the property's key to the end of its schema.
 * `value`, the whole of the arguments, picks among the branches of a union.
 */
export function schemaSpanAt(schema: JsonSource, path: JsonPath, value?: JsonSource): JsonSource["span"] | undefined {
  let shape = Shape.of(JSON.parse(schema.compact));
  let reached = value;
  for (const step of path) {
    shape = (reached ? shape.narrowedTo(reached) : shape).child(step);
    reached = reached?.at(step);
  }
  const [place] = shape.places;
  return place && schema.at(...place.path)?.memberSpan;
}
