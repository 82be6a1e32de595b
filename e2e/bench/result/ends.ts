import { expect, type Locator } from "@playwright/test";
import type { Orders } from "./orders";

const END_LENGTH = 80;

/** Each app breaks lines in its own places, and no value has a space in it. */
const withoutSpace = (text: string): string => text.replace(/\s/g, "");

/** The view has to begin as the result does and, once the wheel has been turned all the way, to end as it does. */
export async function expectBothEnds(view: Locator, { text, firstId }: Orders): Promise<void> {
  const wanted = withoutSpace(text);
  const shown = async (): Promise<string> => withoutSpace((await view.textContent()) ?? "");
  const start = view.getByText(firstId);
  await expect(start).toBeInViewport();
  expect((await shown()).slice(0, END_LENGTH), "the start of the result").toBe(wanted.slice(0, END_LENGTH));

  await start.hover({ force: true });
  await expect(async () => {
    await view.page().mouse.wheel(0, 20 * text.length);
    expect((await shown()).slice(-END_LENGTH), "the end of the result").toBe(wanted.slice(-END_LENGTH));
  }).toPass({ timeout: 60_000 });
}
