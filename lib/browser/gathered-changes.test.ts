import { expect, test, vi } from "vitest";
import { GatheredChanges } from "./gathered-changes";
import { currentSession, setSessionFields } from "./session-store";

const appending = (text) => (session) => ({ ...session, system: session.system + text });

test("gathered changes reach the session together, and an edit made meanwhile stays", async () => {
  const gathered = new GatheredChanges();
  gathered.add(appending("a"));
  setSessionFields({ title: "Renamed" });
  gathered.add(appending("b"));
  expect([gathered.session().system, currentSession().system]).toEqual(["ab", ""]);

  await vi.waitFor(() => expect(currentSession()).toMatchObject({ system: "ab", title: "Renamed" }));
  gathered.add(appending("c"));
  gathered.publish();
  gathered.publish();
  expect(currentSession().system).toBe("abc");
});
