import { deflateSync } from "fflate";
import { describe, expect, test } from "vitest";
import { UnreadableSession } from "../admit";
import { exampleSession } from "../create";
import { MAX_BYTES } from "../limits";
import { concatenate } from "./bytes";
import { compress } from "./compression";
import { seal, unseal } from "./envelope";
import { hasSessionLink } from "./find";
import { decodeLink, encodeLink } from "./link";
import { pack } from "./pack";
import { seededRandom, sessionOf } from "./sessions.testing";

const ADDRESS = "https://example.org/toolfiddle/";
const session = exampleSession();
const link = encodeLink(session, ADDRESS);
const payload = link.slice(link.indexOf("=") + 1);

const linkOfBytes = (bytes) => `#s=${seal(bytes)}`;
const linkOfTree = (tree) =>
  linkOfBytes(concatenate([[1], deflateSync(concatenate([new TextEncoder().encode(tree), [255, 255, 255, 255]]))]));
const wrapped = (text, width, lineBreak) => text.match(new RegExp(`.{1,${width}}`, "g")).join(lineBreak);

function refusalOf(text) {
  try {
    decodeLink(text);
  } catch (error) {
    expect(error).toBeInstanceOf(UnreadableSession);
    return error.message;
  }
  throw new Error(`This opened: ${text.slice(0, 200)}`);
}

describe("making a link", () => {
  test("gives the address and a payload that ends in a letter or digit", () => {
    expect(link).toMatch(/^https:\/\/example\.org\/toolfiddle\/#s=1\.[\w-]+[a-f\d]$/);
  });

  test("replaces the address's own fragment", () => {
    expect(encodeLink(session, `${ADDRESS}#s=earlier`)).toBe(link);
  });

  test("refuses a session whose link would not open", () => {
    const tooLarge = { ...session, texts: new Array(101).fill("x".repeat(1_000_000)) };
    expect(() => encodeLink(tooLarge, ADDRESS)).toThrow(/over the limit of 100 MB/);
  });

  test("keeps a stream of 250,000 frames, in under 4 characters a frame", () => {
    const random = seededRandom(1);
    const words = [" alpha", " beta", ",", " gamma", "\\n", " 42"];
    const frames = Array.from(
      { length: 250_000 },
      (_, at) =>
        `event: delta\ndata: {"id":"${"f".repeat(170)}","sequence_number":${at},"delta":"${words[random(6)]}"}\n\n`,
    );
    let time = 0;
    const frameTimes = frames.map(() => (time += random(8)));
    const long = sessionOf([{ request: "{}", response: frames.join(""), frameTimes }]);
    const longLink = encodeLink(long, ADDRESS);
    expect(longLink.length).toBeLessThan(1_000_000);
    expect(JSON.stringify(decodeLink(longLink)) === JSON.stringify(long)).toBe(true);
  });

  test("keeps megabytes of text that hardly compress", () => {
    const random = seededRandom(2);
    const system = Array.from({ length: 1_000_000 }, () => String.fromCharCode(random(65_536))).join("");
    expect(decodeLink(encodeLink({ ...session, system }, ADDRESS)).system === system).toBe(true);
  });
});

describe("a link as it arrives", () => {
  test.each([
    ["from another host", `http://localhost:4000/?a=1#s=${payload}`],
    ["as a fragment", `#s=${payload}`],
    ["as a fragment without its #", `s=${payload}`],
    ["wrapped", wrapped(link, 72, "\r\n")],
    ["wrapped inside the marker", wrapped(link, ADDRESS.length + 1, "\n")],
    ["wrapped and quoted in a reply", `> ${wrapped(link, 72, "\n> ")}\n> Thanks`],
    ["wrapped and pasted into one line", wrapped(link, 72, " ")],
    ["wrapped and pasted into the address bar", `${ADDRESS}#s=${wrapped(payload, 72, "%20")}`],
    ["with invisible break points", `${ADDRESS}#s=${wrapped(payload, 30, "\u200B")}`],
    ["in angle brackets", `<${link}>`],
    ["in quotes", `"${link}"`],
    ["in Markdown", `[this session](${link})`],
    ["in Markdown, with a shortened label", `[${link.slice(0, 60)}…](${link})`],
    ["with Markdown escapes", link.replace(/[_-]/g, "\\$&")],
    ["before a full stop", `See ${link}.`],
    ["before more words", `See ${link} and tell me\nwhat you think`],
    ["with = percent-encoded", link.replace("=", "%3D")],
    ["inside a redirect", `https://mail.example/?url=${encodeURIComponent(link)}&data=1`],
  ])("opens %s", (_, text) => {
    expect(hasSessionLink(text)).toBe(true);
    expect(decodeLink(text)).toEqual(session);
  });

  test.each(["", "hello", ADDRESS, `${ADDRESS}#section`, `${ADDRESS}?s=1`, "tools=3"])("%j has no link", (text) => {
    expect(hasSessionLink(text)).toBe(false);
    expect(refusalOf(text)).toMatch(/not a Toolfiddle link/);
  });

  test("another site's #s= is not a link", () => {
    expect(refusalOf("https://example.com/#s=search+words")).toMatch(/not a Toolfiddle link/);
  });
});

describe("a link that cannot be read", () => {
  test("is cut short, wherever it is cut and whatever words follow", () => {
    for (let length = 0; length < payload.length; length++) {
      const cut = `${ADDRESS}#s=${payload.slice(0, length)}`;
      expect(refusalOf(cut)).toMatch(/cut short/);
      if (length >= 2) expect(refusalOf(`${cut} ${"with more words ".repeat(100)}`)).toMatch(/cut short/);
    }
  });

  test("is damaged, whichever character after the version changes", () => {
    for (let at = 2; at < payload.length; at++) {
      for (const other of ["A", "z", "0", "_", "!"].filter((character) => character !== payload[at])) {
        expect(refusalOf(`#s=${payload.slice(0, at)}${other}${payload.slice(at + 1)}`)).toMatch(/link is damaged/);
      }
    }
  });

  test("is from a newer codec", () => {
    expect(refusalOf("#s=2.anything")).toMatch(/newer version of Toolfiddle/);
  });

  test("holds a newer session, whatever its fields", () => {
    const newer = { format: "toolfiddle", version: 999, trials: [{ scores: [1, 2, 3, 4] }] };
    expect(refusalOf(encodeLink(newer, ADDRESS))).toMatch(/version 999.*newer Toolfiddle/);
  });

  test("holds an invalid session", () => {
    expect(refusalOf(encodeLink({ ...session, head: 7 }, ADDRESS))).toMatch(/damaged at head/);
  });

  test.each([
    ["no bytes", linkOfBytes(new Uint8Array())],
    ["an unknown method", linkOfBytes(new Uint8Array([9, 0, 0, 1, 0]))],
    ["too much to predict", linkOfBytes(new Uint8Array([0, 255, 255, 255, 0]))],
    ["broken deflate", linkOfBytes(new Uint8Array([1, 255, 255, 255]))],
    ["a long tail after deflate", linkOfBytes(concatenate([[1], deflateSync(pack(session)), new Uint8Array(200_000)]))],
    ["missing sections", linkOfBytes(compress(new TextEncoder().encode("{}")))],
    ["broken JSON", linkOfTree("{")],
    ["deep JSON", linkOfTree("[".repeat(100_000) + "]".repeat(100_000))],
    ["an unknown instruction", linkOfTree('["#other"]')],
    ["a string that never came", linkOfTree('["#again",0]')],
    ["numbers past the end of the tape", linkOfTree('["#numbers",5]')],
    ["a negative number of rows", linkOfTree('["#join",[-5,"a"]]')],
  ])("is damaged when its checksum is right but it holds %s", (_, text) => {
    expect(refusalOf(text)).toMatch(/link is damaged/);
  });

  test.each([
    ["deflate", () => linkOfBytes(concatenate([[1], deflateSync(new Uint8Array(MAX_BYTES + 1), { level: 1 })]))],
    ["a template", () => linkOfTree(`["#join",[1000000,"${"x".repeat(1000)}"]]`)],
    ["empty rows", () => linkOfTree('["#join",[1e15]]')],
    ["a list of numbers", () => linkOfTree('["#numbers",4000000000]')],
    ["a repeated string", () => linkOfTree(`["${"x".repeat(1_000_000)}"${',["#again",0]'.repeat(100)}]`)],
    ["empty objects", () => linkOfTree(`[${"{},".repeat(3_000_000)}{}]`)],
  ])("is over the limit through %s", (_, makeLink) => {
    expect(refusalOf(makeLink())).toMatch(/over the limit of 100 MB/);
  });
});

test("the envelope carries bytes of every length", () => {
  for (let length = 0; length < 12; length++) {
    const bytes = new Uint8Array(length).fill(255 - length);
    expect(unseal(linkOfBytes(bytes))).toEqual(bytes);
  }
});
