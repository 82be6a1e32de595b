import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "./link";
import { pack } from "./pack";
import { seededRandom, sessionOf } from "./sessions.testing";
import { unpack } from "./unpack";

const SCRAPS = [
  ...["", " ", " word", "Zq7", "\0", "\ud83d", "\ude00", "😀", "é", "ÿ", "\uFEFF", "\u2028", "\n", "\r", "\n\n"],
  ...['"', "\\", '\\"', ':"', "}", "[1,", "#", "#join", "#array", "__proto__", "data: "],
];
const NUMBERS = ["0", "7", "007", "-1", "1.0", "1e3", "999999999999999", "9007199254740993", "[1, 2]"];

function awkwardParts(seed) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[random(choices.length)];
  const several = (most, make) => Array.from({ length: random(most + 1) }, (_, at) => make(at));
  const scraps = (most) => several(most, () => pick(SCRAPS)).join("");

  const run = () => {
    const lineBreak = pick(["\n", "\r\n", "\r"]);
    const id = scraps(3) + "x".repeat(random(300));
    const number = pick([(at) => at, (at) => 500 - at * 3, () => random(2 ** 32), () => pick(NUMBERS)]);
    const text = pick([
      () => pick(SCRAPS),
      () => JSON.stringify(scraps(3)).slice(1, -1),
      () => pick(SCRAPS.slice(0, 9)),
    ]);
    const padding = pick([() => "", () => `A${random(2 ** 32).toString(36)}`.slice(random(8))]);
    const spaces = pick([() => "", () => " ".repeat(random(5))]);
    const frame = (at) =>
      `data: {"id":"${id}","n":${number(at)},"t":"${text()}","p":"${padding()}"${spaces()}}${spaces()}`;
    return several(25, (at) => frame(at) + lineBreak + lineBreak).join("");
  };
  const stream = () => {
    const whole = several(4, () => pick([run, run, () => scraps(6)])()).join("");
    return pick([whole, whole, whole.slice(0, random(whole.length))]);
  };
  const repeated = stream();
  const text = () => pick([stream, () => scraps(80), () => scraps(2), () => repeated])();
  const times = () => {
    const time = pick([(at) => at * 20 + random(20), () => random(2 ** 32), () => pick([0, 10 ** 15, 2 ** 53 - 1])]);
    return several(40, time);
  };
  const json = (depth) => {
    const leaves = [text, times, () => pick([null, true, -1, 0.5, 1e300])];
    const list = () => several(5, () => json(depth - 1));
    const object = () => Object.fromEntries(several(4, () => [pick([...SCRAPS, ...NUMBERS]), json(depth - 1)]));
    return pick(depth === 0 ? leaves : [...leaves, list, list, object, object])();
  };
  return { several, text, stream, times, json };
}

test.each(Array.from({ length: 25 }, (_, seed) => seed))("awkward session %i comes back from its link", (seed) => {
  const { several, text, stream, times } = awkwardParts(seed);
  const session = {
    ...sessionOf(several(3, () => ({ request: text(), response: stream(), frameTimes: times() }))),
    title: text(),
    tools: several(2, (id) => ({ id, definition: text(), enabled: true })),
    texts: [text(), ...several(2, text)],
  };
  expect(decodeLink(encodeLink(session, "https://example.org/"))).toStrictEqual(session);
});

test("any JSON comes back from packing, so later fields need no new codec", () => {
  for (let seed = 0; seed < 2000; seed++) {
    const value = awkwardParts(seed * 7919).json(3);
    expect(JSON.stringify(unpack(pack(value)))).toBe(JSON.stringify(value));
  }
});

test("the documented table gives the documented frames", () => {
  const tree = JSON.stringify(["#join", [3, "data: ", 0, "=", ["Hi there."], "\n\n"]]);
  const packed = new Uint8Array([...new TextEncoder().encode(tree), 255, 255, 0, 0, 0, 255, 8, 2, 2, 255]);
  expect(unpack(packed)).toBe("data: 4=Hi\n\ndata: 5= there\n\ndata: 6=.\n\n");
});
