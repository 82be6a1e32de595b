import { expect, test } from "vitest";
import { finishedExample } from "@/lib/loop/testing";
import { WIRE_IDS } from "../constants";
import { decodeLink, encodeLink } from "./link";

const ADDRESS = `${"https://example.org/".padEnd(59, "x")}/`;

test.each(WIRE_IDS)("the finished first example fits in 2,000 characters in %s", async (wire) => {
  const session = await finishedExample(wire);
  expect(session.turns.map(({ kind }) => kind)).toEqual(["user", "model", "result", "model"]);
  const link = encodeLink(session, ADDRESS);
  expect(link.length).toBeLessThanOrEqual(2000);
  expect(decodeLink(link)).toEqual(session);
});
