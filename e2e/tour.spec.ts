import { readFileSync } from "node:fs";
import { finishedExample } from "@/lib/loop/testing";
import { encodeLink } from "@/lib/session/link/link";
import { addTurn } from "@/lib/session/tree";
import { expect, test } from "./support/fixtures";

const tourOf = (app) => app.page.getByRole("region", { name: "Tour" });
const noteSaying = (app, text) => app.page.getByLabel("Note", { exact: true }).filter({ hasText: text });

test("pinned notes play in order from the link, by mouse and by keyboard", async ({ app, freshBrowser }) => {
  const pin = async (menu, text) => {
    await app.choose(menu, "Pin a note");
    await expect(app.page.locator("[aria-label=Note]:focus")).toHaveValue("");
    await app.page.keyboard.insertText(text);
  };
  await app.press("Run");
  await pin(app.button("More for this result"), "The *result* <b>is</b> mocked");
  await pin(app.button("More for this turn").first(), "The question");
  await app.message.fill("What's the weather in Rome, Oslo and Lima?");
  await app.press("Run");
  await pin(app.button("More for this turn").last(), "The last answer");
  await app.button("Share").click();
  await expect(app.dialog).toContainText("3 notes, which the link plays as a guided tour");

  const pupil = await freshBrowser(await app.link.inputValue());
  const tour = tourOf(pupil);
  await expect(tour).toContainText(/Note 1 of 3.*The question/);
  await expect(noteSaying(pupil, "The question")).toBeInViewport();
  await pupil.button("Next", tour).click();
  await expect(tour).toContainText("The *result* <b>is</b> mocked");
  await pupil.page.keyboard.press("ArrowRight");
  await expect(noteSaying(pupil, "The last answer")).toBeInViewport();
  await expect(pupil.wire).toContainText("4 of 4");
  await expect(pupil.button("Finish", tour)).toBeFocused();
  await pupil.page.keyboard.press("ArrowLeft");
  await expect(noteSaying(pupil, "is</b> mocked")).toBeInViewport();

  await pupil.button("Close the tour").click();
  await expect(tour).toHaveCount(0);
  await pupil.button("Play the tour from here").first().click();
  await expect(tour).toContainText("Note 1 of 3");
});

test("a tour goes to a note on another branch", async ({ freshBrowser, origin }) => {
  const session = addTurn(await finishedExample(), null, { kind: "user", text: "Another question" });
  const notes = [
    { turn: 1, text: "On the first branch" },
    { turn: session.head, text: "On the second branch" },
  ];
  const app = await freshBrowser(encodeLink({ ...session, notes }, origin));
  await app.button("Start", tourOf(app)).click();
  await expect(app.calls).toHaveCount(1);
  await app.button("Next", tourOf(app)).click();
  await expect(app.conversation).toContainText("Another question");
});

test("a session of format 1 still opens at the turn that it names", async ({ app }) => {
  const text = readFileSync("lib/session/released/version-1-debugger.json", "utf8");
  await app.importText(text);
  await expect(tourOf(app)).toContainText("Note 1 of 1");
  await expect(app.conversation).toContainText("answers no call");
  await expect(app.conversation.locator("[aria-current=true]")).toContainText("Written by hand.");
  await expect(noteSaying(app, "Written by hand.")).toBeInViewport();
});
