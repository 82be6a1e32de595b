import { LESSONS } from "@/lib/lessons/lessons";
import { expect, test } from "./support/fixtures";
import { Learner } from "./support/learner";
import { JOURNEYS } from "./support/lesson-journeys";
import { linkWith } from "./support/sessions";

const PHONE = { viewport: { width: 390, height: 800 } };

for (const { slug, title } of LESSONS) {
  test(`"${title}" waits at each step, and is completed`, async ({ freshBrowser, origin }) => {
    const app = await freshBrowser(`${origin}/learn/${slug}/`);
    const learner = new Learner(app);
    await expect(learner.panel).toContainText("Simulated, offline");
    await learner.complete(JOURNEYS[slug](app, learner));

    await app.page.getByRole("link", { name: "Learn", exact: true }).click();
    await expect(app.page.getByRole("listitem").filter({ hasText: "Completed" })).toContainText([title]);
  });
}

test("a lesson survives a reload, restarts, and leaves the user's own work alone", async ({ app }) => {
  const { page } = app;
  const learner = new Learner(app);
  await app.message.fill("My own work");
  await expect.poll(() => app.asksBeforeLeaving()).toBe(false);
  await page.getByRole("link", { name: "Take a three-minute lesson" }).click();
  await page.getByRole("link", { name: /Be the code/ }).click();
  await app.button("Help").click();
  await expect(app.button("Send")).toBeFocused();
  await app.press("Send");
  await learner.next.click();
  await learner.isStillAt(2);
  await app.reload();
  await learner.isStillAt(2);
  await expect(app.calls).toHaveCount(1);
  expect(new URL(await app.shareLink()).pathname).toBe("/");

  await app.button("Restart").click();
  await learner.isStillAt(1);
  await app.reload();
  await expect(app.calls).toHaveCount(0);
  await page.getByRole("link", { name: "Playground" }).click();
  await expect(app.message).toHaveValue("My own work");
  await app.openSessions();
  await expect(app.dialog).toContainText("Weather example");
  await expect(app.dialog).not.toContainText("Lesson");
});

test("a learner who strays, or runs ahead, is told the way back", async ({ freshBrowser, origin }) => {
  const app = await freshBrowser(`${origin}/learn/a-call-is-only-text/`);
  const learner = new Learner(app);
  await app.send("hello");
  await learner.isTold("answered without a call");
  await app.message.fill("What's the weather in Paris, in celsius?");
  await app.press("Run");
  await learner.next.click();
  await app.button("Assembled").click();
  await learner.isTold("has no call in it");
  await app.button("Inspect", app.modelTurns.nth(1)).click();
  await expect(learner.done).toBeVisible();
});

test("opening another session leaves the lesson, and its address", async ({ freshBrowser, origin }) => {
  const app = await freshBrowser(`${origin}/learn/be-the-code`);
  await app.openSessions();
  await app.button("New session").click();
  await expect(new Learner(app).panel).toHaveCount(0);
  await expect(app.page).toHaveURL(`${origin}/`);
});

test("a real model that does not slip leaves two ways on", async ({ freshBrowser, origin, provider }) => {
  const app = await freshBrowser(`${origin}/learn/wrong-arguments/`);
  const learner = new Learner(app);
  await app.connect(provider.url);
  await app.button("Restart").click();
  await app.press("Send");
  expect(provider.requests).toHaveLength(1);
  await learner.isTold("will probably not make this mistake");
  await app.button("Write that turn for me").click();
  await expect(learner.done).toBeVisible();

  await app.button("Restart").click();
  await app.button("Go on with the simulated model").click();
  await expect(learner.panel).toContainText("Simulated, offline");
  await app.press("Send");
  await expect(learner.done).toBeVisible();
  expect(provider.requests).toHaveLength(1);
});

test("on a phone, a step waits until its pane is on screen", async ({ freshBrowser, origin }) => {
  const app = await freshBrowser(`${origin}/learn/break-the-loop/`, PHONE);
  const learner = new Learner(app);
  await app.press("Run");
  await learner.next.click();
  await app.button("Help").click();
  await expect(app.wire).toBeVisible();
  await learner.isStillAt(2);
  await learner.openTab("Request");
  await expect(learner.done).toBeInViewport();
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("a finding opens its lesson in another tab", async ({ freshBrowser, origin }) => {
  const app = await freshBrowser(
    linkWith(origin, { connection: { kind: "simulated", wire: "openai-chat", fault: "wrong-type" } }),
  );
  await app.press("Send");
  await app.button("Why this happens").click();
  const [opened] = await Promise.all([
    app.page.context().waitForEvent("page"),
    app.page.getByRole("link", { name: "Lesson: Contracts" }).click(),
  ]);
  await expect(opened.getByRole("region", { name: "Lesson", exact: true })).toContainText("8. Contracts");
  await app.reload();
  await expect(app.calls).toContainText("a few");
});
