import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";

/** The page, by its accessible names. */
export class Playground {
  readonly tools: Locator;
  readonly conversation: Locator;
  readonly wire: Locator;
  readonly message: Locator;
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.tools = page.getByRole("region", { name: "Tools", exact: true });
    this.conversation = page.getByRole("region", { name: "Conversation" });
    this.wire = page.getByRole("region", { name: "Wire" });
    this.message = page.getByRole("textbox", { name: "Message" });
    this.dialog = page.getByRole("dialog");
  }

  async open(url: string): Promise<this> {
    await this.page.goto(url);
    await expect(this.message).toBeEnabled();
    return this;
  }

  /** Whether the browser would ask before leaving, as it does while a save is on its way to the disk. */
  asksBeforeLeaving(): Promise<boolean> {
    return this.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  /** Playwright would answer the browser's question with "Leave", so this waits until there is none. */
  async reload(): Promise<void> {
    await expect.poll(() => this.asksBeforeLeaving(), { timeout: 30_000 }).toBe(false);
    await this.page.reload();
    await expect(this.message).toBeEnabled();
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  /** Presses a button and waits until the loop next waits. */
  async press(name: string, within?: Locator): Promise<void> {
    await this.button(name, within).click();
    await this.idle();
  }

  async idle(): Promise<void> {
    await expect(this.conversation).toHaveAttribute("aria-busy", "false", { timeout: 120_000 });
  }

  async send(text: string): Promise<void> {
    await this.message.fill(text);
    await this.press("Send");
  }

  async choose(menu: Locator, item: string): Promise<void> {
    await menu.click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Plays the model's next turn, with a call for each name and argument text. */
  async writeTurn(text: string, calls: [string, string][] = []): Promise<void> {
    await this.button("Write its turn").click();
    await this.page.getByLabel("What the model says").fill(text);
    for (const [position, [name, argumentsText]] of calls.entries()) {
      await this.button("Add a call").click();
      await this.page.getByLabel(`Tool of call ${position + 1}`).fill(name);
      await this.page.getByLabel(`Arguments of call ${position + 1}`).fill(argumentsText);
    }
    await this.button("Add the turn").click();
  }

  get frames(): Locator {
    return this.wire.getByRole("option");
  }

  get phase(): Locator {
    return this.conversation.locator("[aria-current=step]");
  }

  get calls(): Locator {
    return this.conversation.getByRole("group", { name: /^Call / });
  }

  get modelTurns(): Locator {
    return this.conversation.getByRole("article", { name: "Model turn" });
  }

  /** Next and Monaco have alerts of their own, for screen readers. */
  get alert(): Locator {
    return this.page.locator("[role=alert]:not(#__next-route-announcer__, .monaco-alert)");
  }

  async openSettings(): Promise<void> {
    await this.page.getByRole("button", { name: /^Model:/ }).click();
  }

  /** Sets fields of the model dialog by their labels, in order. */
  async configure(fields: Record<string, string | boolean>): Promise<void> {
    await this.openSettings();
    for (const [label, value] of Object.entries(fields)) {
      const field = this.dialog.getByLabel(label, { exact: true });
      if (typeof value === "boolean") await field.setChecked(value);
      else if (await field.evaluate((element) => element.tagName === "SELECT")) await field.selectOption(value);
      else await field.fill(value);
    }
    await this.button("Done").click();
  }

  async connect(baseUrl: string, fields: Record<string, string | boolean> = {}): Promise<void> {
    await this.configure({ Provider: "custom", "Base URL": baseUrl, "Model id": "test-model", ...fields });
  }

  async requestBody(): Promise<string> {
    await this.wire.getByRole("tab", { name: "Request" }).click();
    await this.button("Exact").click();
    return (await this.wire.getByRole("figure", { name: "Request body" }).textContent()) ?? "";
  }

  async responseBytes(): Promise<string> {
    await this.wire.getByRole("tab", { name: "Response" }).click();
    await this.button("Bytes").click();
    return (await this.wire.getByRole("figure", { name: "Response bytes" }).textContent()) ?? "";
  }

  get link(): Locator {
    return this.page.getByRole("textbox", { name: "Link" });
  }

  async shareLink(): Promise<string> {
    await this.button("Share").click();
    const link = await this.link.inputValue();
    await this.button("Close").click();
    return link;
  }

  async importText(text: string): Promise<void> {
    await this.button("Import").click();
    await this.dialog.getByRole("textbox").fill(text);
    await this.button("Import", this.dialog).click();
  }

  async openSessions(): Promise<void> {
    await this.page.getByRole("button", { name: /^Sessions:/ }).click();
  }

  async downloadFrom(button: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await download.path(), "utf8");
  }

  /** Replaces the text in Monaco, as a person does: select all, then paste. */
  async pasteInEditor(text: string, within = this.tools): Promise<void> {
    await within.locator(".monaco-editor .view-lines").click();
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Everything in IndexedDB, as JSON. */
  storedText(): Promise<string> {
    return this.page.evaluate(async () => {
      const result = <T>(request: IDBRequest<T>): Promise<T> =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await result(indexedDB.open("toolfiddle"));
      const names = [...database.objectStoreNames];
      const transaction = database.transaction(names);
      const stores = await Promise.all(names.map((name) => result(transaction.objectStore(name).getAll())));
      database.close();
      return JSON.stringify(stores);
    });
  }
}
