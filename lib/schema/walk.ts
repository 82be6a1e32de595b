import type { JsonPath, JsonSource } from "@/lib/json/source";
import type { Shape } from "./shape";

/** A value inside a document, with what the schema says of it. */
export interface Visit {
  value: JsonSource;
  shape: Shape;
  within?: { parent: Visit; step: string | number };
}

/** The value and all that is in it, parents first. Of duplicate keys, only the last is visited. */
export function walk(start: Visit): Visit[] {
  const visits: Visit[] = [];
  const enter = ({ value, shape, within }: Visit): void => {
    const parent = { value, shape: shape.narrowedTo(value), within };
    visits.push(parent);
    if (value.type !== "object" && value.type !== "array") return;
    const children = value.type === "array" ? value.items.entries() : new Map(value.members);
    for (const [step, child] of children) {
      enter({ value: child, shape: parent.shape.child(step), within: { parent, step } });
    }
  };
  enter(start);
  return visits;
}

export function pathOf(visit: Visit): JsonPath {
  const steps: (string | number)[] = [];
  for (let { within } = visit; within; within = within.parent.within) steps.push(within.step);
  return steps.reverse();
}
