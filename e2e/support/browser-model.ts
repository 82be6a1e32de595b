import { expect, type Locator } from "@playwright/test";
import type { Playground } from "./playground";

/** Opens the model dialog on the model in the browser. */
export async function chooseBrowserModel(app: Playground): Promise<void> {
  await app.openSettings();
  await app.dialog.getByLabel("Provider").selectOption("Run in this browser");
  await app.dialog.getByLabel("Temperature").fill("0");
}

/** `file` is a path, or the bytes of `tiny.gguf`. */
export async function pickModelFile(app: Playground, file: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Open a GGUF file").click()]);
  await chooser.setFiles(typeof file === "string" ? file : { name: "tiny.gguf", mimeType: "", buffer: file });
}

export async function expectReady(app: Playground): Promise<void> {
  await expect(app.dialog.getByRole("status")).toContainText("is ready", { timeout: 180_000 });
}

export async function runModelFile(app: Playground, file: string | Buffer): Promise<void> {
  await chooseBrowserModel(app);
  await pickModelFile(app, file);
  await expectReady(app);
  await app.button("Done").click();
}

export const tokenRows = (app: Playground): Locator =>
  app.wire.getByRole("listbox", { name: "Tokens" }).getByRole("option");

export const tokenPanel = (app: Playground, name: string): Locator => app.wire.getByRole("figure", { name });
