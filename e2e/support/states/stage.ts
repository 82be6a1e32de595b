import { expect, type Locator } from "@playwright/test";
import type { Playground } from "../playground";
import type { Provider } from "../provider";

export type PaneName = "Tools" | "Conversation" | "Wire";

/** What a scene needs to reach its states. */
export interface Stage {
  origin: string;
  provider: Provider;
  /** A path for a file that the scene makes. */
  file: string;
  open(url: string): Promise<Playground>;
  /** Hands over a state. `pane` is where it is on a narrow screen, unless it covers the panes or has none. */
  show(app: Playground, name: string, pane?: PaneName): Promise<void>;
}

/** Walks through states that share a set-up, and shows each once. */
export type Scene = (stage: Stage) => Promise<void>;

export async function says(place: Locator, text: string | RegExp): Promise<void> {
  await expect(place).toContainText(text, { timeout: 30_000 });
}

export async function chooseTab(pane: Locator, name: string): Promise<void> {
  await pane.getByRole("tab", { name }).click();
}

export async function editorIsReady(place: Locator): Promise<void> {
  await expect(place.locator(".monaco-editor .view-line").first()).toBeVisible({ timeout: 30_000 });
}
