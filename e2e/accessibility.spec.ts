import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/fixtures";
import { SCENES } from "./support/states";

const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };

async function seriousViolations(page) {
  // The app has no frames, and the other mode opens a page for each run.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

/** The shell and its panes hide what overflows, so each box is asked and not the document alone. */
function boxesTooWide(page) {
  return page.evaluate(() => {
    const isMeantTo = (box) =>
      box.closest(".monaco-editor, .monaco-aria-container, .overflow-x-auto, input, select") ||
      getComputedStyle(box).textOverflow === "ellipsis" ||
      getComputedStyle(box).clipPath !== "none";
    const holdsItsContent = (box) => box === document.documentElement || getComputedStyle(box).overflowX !== "visible";
    return [...document.querySelectorAll("*")]
      .filter((box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1)
      .filter((box) => holdsItsContent(box) && !isMeantTo(box))
      .map((box) => `${box.scrollWidth} px in ${box.clientWidth}: ${box.outerHTML.slice(0, 300)}`);
  });
}

/** Each scheme is checked at one of the widths, which halves the time. */
async function check(app, name, pane) {
  const { page } = app;
  expect.soft(await seriousViolations(page), `${name}, light`).toEqual([]);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  if (pane) await app.button(pane, page.getByRole("navigation", { name: "Panes" })).click();
  await expect
    .configure({ soft: true })
    .poll(() => boxesTooWide(page), { message: `${name}, on a phone` })
    .toEqual([]);
  expect.soft(await seriousViolations(page), `${name}, dark`).toEqual([]);
  await page.setViewportSize(DESKTOP);
  await page.emulateMedia({ colorScheme: "light" });
}

for (const [title, scene] of Object.entries(SCENES)) {
  test(`${title}: axe finds nothing serious, and a phone does not scroll sideways`, async ({
    origin,
    provider,
    freshBrowser,
  }, { outputDir }) => {
    test.slow();
    mkdirSync(outputDir, { recursive: true });
    await scene({ origin, provider, file: join(outputDir, "scene"), open: freshBrowser, show: check });
  });
}
