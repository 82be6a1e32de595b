import { describe, expect, test } from "vitest";
import { run, send } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { ruleEntry } from "@/lib/rules/catalog";
import { admitSession } from "@/lib/session/admit";
import { toolLabel } from "@/lib/wire/tool-definition";
import { endpointDefinitions } from "./endpoints";
import { findLesson, LESSONS, lessonForRule } from "./lessons";
import { prepared, startingSession } from "./progress";
import { changingTool } from "./staging";
import { tourStops } from "./tour";

const sceneOf = (session) => ({ session, screen: { wire: { tab: "response", responseView: "frames" } } });

async function after(move, session) {
  const host = inlineHost(session);
  await move(host);
  return host.session();
}

describe.each(LESSONS)("$title", (lesson) => {
  test("has three to five steps, none of them done by its own set-up", () => {
    expect(lesson.steps.length).toBeGreaterThanOrEqual(3);
    expect(lesson.steps.length).toBeLessThanOrEqual(5);
    let session = lesson.session();
    for (const step of lesson.steps) {
      session = admitSession(prepared(step, session));
      expect(step.isDone(sceneOf(session)), step.task).toBe(false);
    }
  });

  test("is not completed by pressing Run at every step", async () => {
    let session = lesson.session();
    const done = [];
    for (const step of lesson.steps) {
      session = await after(run, prepared(step, session));
      done.push(step.isDone(sceneOf(session)));
    }
    expect(done).toContain(false);
  });

  test("names rules that exist, and that no earlier lesson has taken", () => {
    for (const rule of lesson.rules.filter((listed) => !listed.endsWith("/"))) {
      expect(ruleEntry(rule), rule).toBeDefined();
      expect(lessonForRule(rule)).toBe(lesson);
    }
  });
});

test.each([
  ["be-the-code", 3],
  ["descriptions", 0],
  ["wrong-arguments", 0],
  ["wrong-arguments", 3],
  ["contracts", 0],
  ["break-the-loop", 0],
])("in %s, the turn written for a real model does what step %i waits for", (slug, position) => {
  const lesson = findLesson(slug);
  const step = lesson.steps[position];
  const session = admitSession(step.onRealModel.standIn(prepared(step, startingSession(lesson))));
  expect(step.isDone(sceneOf(session))).toBe(true);
});

test("taking the other tool away does not count as repairing a description", async () => {
  const lesson = findLesson("descriptions");
  const described = changingTool(startingSession(lesson), "search_index", ({ definition }) => ({
    definition: definition.replace('"Search"', '"Search the refund policy of our shop, for customers"'),
  }));
  const alone = changingTool(described, "search_web", () => ({ enabled: false }));
  const retry = lesson.steps[2];
  expect(retry.isDone(sceneOf(await after(send, described)))).toBe(true);
  const scene = sceneOf(await after(send, alone));
  expect(retry.isDone(scene)).toBe(false);
  expect(retry.objection(scene)).toContain("no choice");
});

test("a finding leads to the lesson of its rule or its group, if there is one", () => {
  expect(lessonForRule("text/hermes").slug).toBe("what-the-model-reads");
  expect(lessonForRule("paste/cut")).toBeUndefined();
});

test("the shop has 300 endpoints with different names", () => {
  expect(new Set(endpointDefinitions().map(toolLabel)).size).toBe(300);
});

test("a tour follows the turns, and passes over empty notes", () => {
  const notes = [
    { turn: 3, text: "Last" },
    { turn: 2, text: " " },
    { turn: 0, text: "First" },
  ];
  expect(tourStops(notes).map(({ text }) => text)).toEqual(["First", "Last"]);
});
