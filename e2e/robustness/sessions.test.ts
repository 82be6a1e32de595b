import * as fc from "fast-check";
import { expect } from "vitest";
import { shareFile, shareLink } from "@/lib/export/share";
import { textOf } from "@/lib/import/file-text";
import { readImport } from "@/lib/import/read-import";
import { sessionOf } from "@/lib/session/link/sessions.testing";
import { requestText } from "@/lib/session/request-text";
import { branchTo } from "@/lib/session/tree";
import { anySession } from "./any-session";
import { property } from "./property";
import { awkwardText } from "./texts";

const WHOLE = { allBranches: true, rawFrames: true, redactSuspects: false, keys: [] };
const throughDisk = (text) => textOf(new TextEncoder().encode(text));

property("a session comes back from its link unchanged", 15, anySession, (session) => {
  expect(readImport(shareLink(session, WHOLE, "https://example.org/").link).session).toStrictEqual(session);
});

property("a session comes back from its file unchanged", 200, anySession, (session) => {
  expect(readImport(throughDisk(shareFile(session, WHOLE))).session).toStrictEqual(session);
});

property(
  "what is left without other branches and frames opens, and has the visible branch",
  200,
  anySession,
  (session) => {
    const options = { ...WHOLE, allBranches: false, rawFrames: false, redactSuspects: true };
    const opened = readImport(throughDisk(shareFile(session, options))).session;
    const visible = ({ turns, head }) => branchTo(turns, head).map(({ kind, text }) => [kind, text]);
    expect(visible(opened)).toEqual(visible(session));
  },
);

const requestEdits = fc.array(fc.tuple(fc.nat(), fc.nat(6), awkwardText), { minLength: 1, maxLength: 30, size: "max" });

property(
  "each request is rebuilt exactly, in any order",
  300,
  fc.tuple(requestEdits, fc.array(fc.nat())),
  ([edits, order]) => {
    const requests = [""];
    for (const [at, removed, added] of edits) {
      const before = requests.at(-1);
      const start = at % (before.length + 1);
      requests.push(before.slice(0, start) + added + before.slice(start + removed));
    }
    const { turns } = sessionOf(requests.map((request) => ({ request, response: "", frameTimes: [] })));
    for (const id of order.map((number) => number % turns.length))
      expect(requestText(turns, turns[id])).toBe(requests[id]);
  },
);
