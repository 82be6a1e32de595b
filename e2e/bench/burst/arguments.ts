import { type Random, seededRandom } from "../harness/random";

export const SHAPES = ["string", "objects"] as const;
export type Shape = (typeof SHAPES)[number];

export const TOOL = {
  name: "save_document",
  description: "Save a text or a list of rows.",
  parameters: {
    type: "object",
    properties: {
      content: { type: "string" },
      rows: {
        type: "array",
        items: {
          type: "object",
          properties: { id: { type: "integer" }, name: { type: "string" }, done: { type: "boolean" } },
          required: ["id", "name", "done"],
        },
      },
    },
  },
};

const WORDS = "the a model writes one call and your code decides what to do with its text before the next turn".split(
  " ",
);

/** JSON text for `TOOL`, of at least this length and only a few characters more. */
export function burstArguments(shape: Shape, length: number): string {
  const random = seededRandom();
  if (shape === "objects") {
    const rows = fill(length, (id) => ({ id, name: phrase(random, 2), done: random(0, 1) === 1 }), ",".length);
    return JSON.stringify({ rows });
  }
  const lines = fill(length, () => `${phrase(random, random(5, 14))}.\n`, -'""'.length);
  return JSON.stringify({ content: lines.join("") });
}

/** `joining` is how many characters an item gains or loses by being joined to the others. */
function fill<Item>(length: number, itemAt: (position: number) => Item, joining: number): Item[] {
  const items: Item[] = [];
  for (let filled = 0; filled < length;) {
    const item = itemAt(items.length);
    items.push(item);
    filled += JSON.stringify(item).length + joining;
  }
  return items;
}

function phrase(random: Random, words: number): string {
  return Array.from({ length: words }, () => WORDS[random(0, WORDS.length - 1)]).join(" ");
}
