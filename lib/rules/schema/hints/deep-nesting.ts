import { objectOf, queryOf, TEXT } from "../examples";
import type { SchemaRule } from "../subject";
import { titleOf } from "../wording";

const MOST_LEVELS = 4;

const nested = (levels: number): object => (levels === 0 ? TEXT : objectOf({ inner: nested(levels - 1) }));

export const deepNesting: SchemaRule = {
  id: "schema/deep-nesting",
  severity: "hint",
  explanation:
    "Each level of objects is another place for a model to put a key one level off, or to write JSON as a string. Past four levels, flatten the parameters or split the tool.",
  examples: { passing: [queryOf(nested(3))], failing: [queryOf(nested(4))] },
  find({ schemas }) {
    const deep = schemas.find(({ level }) => level > MOST_LEVELS);
    if (!deep) return [];
    const message = `${titleOf(deep)} is ${deep.level} objects deep, where models lose their place. Flatten the parameters, or split the tool.`;
    return [{ message, path: deep.path }];
  },
};
