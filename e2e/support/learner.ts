import { expect, type Locator } from "@playwright/test";
import type { Playground } from "./playground";

/** Someone who takes a lesson, through the page alone. */
export class Learner {
  readonly panel: Locator;
  readonly done: Locator;

  constructor(readonly app: Playground) {
    this.panel = app.page.getByRole("region", { name: "Lesson", exact: true });
    this.done = this.panel.getByRole("img", { name: "Done." });
  }

  get next(): Locator {
    return this.app.button("Next", this.panel);
  }

  async isStillAt(step: number): Promise<void> {
    await expect(this.panel).toContainText(`Step ${step} of`);
    await expect(this.next).toBeDisabled();
    await expect(this.done).toHaveCount(0);
  }

  /** Each step has to wait for its move, even once Help has been pressed, and then to notice it. */
  async complete(moves: (() => Promise<unknown>)[]): Promise<void> {
    for (const [position, move] of moves.entries()) {
      if (position > 0) await this.next.click();
      await this.isStillAt(position + 1);
      // A control may still be loading, and Help then rings its pane.
      await expect.poll(() => this.ringedByHelp()).toMatch(/BUTTON|SELECT|TEXTAREA|INPUT|FIELDSET|FIGURE/);
      await this.isStillAt(position + 1);
      await move();
      await expect(this.done).toBeVisible();
    }
    await expect(this.panel).toContainText("Completed");
  }

  private async ringedByHelp(): Promise<string | undefined> {
    await this.app.button("Help", this.panel).click();
    return this.app.page.evaluate(() => (document.getAnimations().at(-1)?.effect as KeyframeEffect)?.target?.tagName);
  }

  async isTold(objection: string): Promise<void> {
    await expect(this.panel).toContainText(objection);
    await expect(this.next).toBeDisabled();
  }

  async answer(text: string, { isError = false, call = this.app.calls.last() } = {}): Promise<void> {
    await call.getByRole("textbox", { name: /^Result of/ }).fill(text);
    await call.getByLabel("Mark as error").setChecked(isError);
    await call.getByRole("button", { name: /^(Submit result|Use on a new branch)$/ }).click();
    await expect(call.getByRole("textbox", { name: /^Result of/ })).toHaveCount(0);
  }

  async answerAgain(text: string, { isError = false, call = this.app.calls.last() } = {}): Promise<void> {
    await this.app.button("Edit", call).click();
    await this.answer(text, { isError, call });
  }

  async openTab(name: string): Promise<void> {
    await this.app.page.getByRole("tab", { name, exact: true }).click();
  }

  async retry(): Promise<void> {
    await this.app.press("Retry", this.app.modelTurns.first());
  }

  /** Pastes the tool's definition back with one change. */
  async editDefinition(definition: string, from: string | RegExp, to: string): Promise<void> {
    await this.openTab("Definition");
    await this.app.pasteInEditor(definition.replace(from, to));
  }
}
