import * as fc from "fast-check";
import { expect, test } from "vitest";
import { requestDelta, requestText } from "./request-text";

function chainOf(texts) {
  const turns = [];
  for (const text of texts) {
    const body = requestDelta(turns, turns.at(-1), text);
    turns.push({ id: turns.length, kind: "model", exchange: { request: { body } } });
  }
  // A copy has never been resolved, as after a reload.
  return structuredClone(turns);
}

const splice = fc.record({ at: fc.nat(), removed: fc.nat(3), added: fc.string({ unit: fc.constantFrom(..."ab😀") }) });

test("every request of a long chain is given back exactly, in any order", async () => {
  const property = fc.property(fc.array(splice, { minLength: 200, maxLength: 300 }), (splices) => {
    let text = "";
    const texts = splices.map(({ at, removed, added }) => {
      const start = at % (text.length + 1);
      text = text.slice(0, start) + added + text.slice(start + removed);
      return text;
    });
    const turns = chainOf(texts);
    expect(turns.toReversed().map((turn) => requestText(turns, turn))).toEqual(texts.toReversed());
    expect(turns.map((turn) => requestText(turns, turn))).toEqual(texts);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test("only what differs from the request before is stored", () => {
  const [, second] = chainOf(['{"messages":[1],"tools":[]}', '{"messages":[1,2],"tools":[]}']);
  expect(second.exchange.request.body).toEqual({ base: 0, pieces: [[0, 14], ",2", [14, 13]] });
});
