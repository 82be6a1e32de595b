import * as fc from "fast-check";

const SCRAPS = [
  ...["", " ", " word", "\0", "\ud83d", "\ude00", "😀", "é", "雨", "\uFEFF", "\u2028", "\n", "\r", "\r\n", "\n\n"],
  ...['"', "'", "\\", "`", "```", "{", "}", "[", "]", ",", ":", "#", "#s=", "#join", "//", "data: ", "[DONE]"],
  ...["__proto__", "constructor", "toJSON", "9007199254740993", "1.0", "1e999", "<tool_call>", "</tool_call>"],
  ...['"format":"toolfiddle"', '{"id":"a","question":[', "openapi: 3.0.0"],
];

/** Text that encodings, line ends and parsers are known to trip over. */
export const awkwardText = fc.string({
  unit: fc.oneof({ arbitrary: fc.constantFrom(...SCRAPS), weight: 4 }, fc.string({ unit: "binary", maxLength: 3 })),
  maxLength: 8,
});

const position = fc.nat(100_000);

const textEdit = fc.oneof(
  fc.tuple(position, fc.nat(12), awkwardText).map(([at, length, added]) => (text) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + added + text.slice(start + length);
  }),
  position.map((at) => (text) => text.slice(0, at % (text.length + 1))),
  fc.tuple(position, position).map(([from, to]) => (text) => {
    return text.slice(0, from % (text.length + 1)) + text.slice(to % (text.length + 1));
  }),
);

/** `text` with characters changed, cut off or repeated. */
export const damagedText = (text: string): fc.Arbitrary<string> =>
  fc.array(textEdit, { minLength: 1, maxLength: 3 }).map((edits) => edits.reduce((before, edit) => edit(before), text));

const ODD_VALUES = [null, true, false, 0, -1, 1.5, 1e9, 2 ** 53, "", "a", "__proto__", "constructor", "#", "#/a", "%"];
const ODD_HOLDERS = ["[]", "{}", "[null]", "[[]]", "[{}]", '{"__proto__":{"polluted":1}}', '{"toString":1}'];
const oddValue = fc.constantFrom(...ODD_VALUES, ...ODD_HOLDERS.map((text) => JSON.parse(text)));

function placesIn(holder: unknown): [object, string][] {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.entries(holder).flatMap(([key, member]) => [[holder, key], ...placesIn(member)]);
}

const valueEdit = fc.oneof(
  fc.tuple(position, oddValue).map(([at, value]) => (places) => {
    const [holder, key] = places[at % places.length];
    holder[key] = structuredClone(value);
  }),
  position.map((at) => (places) => {
    const [holder, key] = places[at % places.length];
    if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else delete holder[key];
  }),
  fc.tuple(position, position).map(([from, to]) => (places) => {
    const [[source, sourceKey], [holder, key]] = [places[from % places.length], places[to % places.length]];
    holder[key] = structuredClone(source[sourceKey]);
  }),
);

/** `value` with parts replaced, removed or copied elsewhere. It is still JSON, so it gets past the parser. */
export const damagedValue = <Value>(value: Value): fc.Arbitrary<Value> =>
  fc.array(valueEdit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy = JSON.parse(JSON.stringify(value));
    for (const edit of edits) {
      const places = placesIn(copy);
      if (places.length > 0) edit(places);
    }
    return copy;
  });
