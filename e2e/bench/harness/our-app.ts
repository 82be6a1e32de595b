import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Locator, Page } from "@playwright/test";
import { Playground } from "@/e2e/support/playground";
import { emptySession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import type { Mock, Session } from "@/lib/session/types";
import { untilIdle } from "./browser";
import type { McpTool } from "./inspector-tools";
import { scratchFolder } from "./peers";

export interface Stage {
  browser: Browser;
  appUrl: string;
}

interface Setup {
  tools: McpTool[];
  /** Of every tool. */
  mock: Mock;
  message: string;
}

export const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });

/** Opens a session with the simulated model and a message typed. It comes as a file, since a link holds only 2 MB. */
export async function openSession(page: Page, appUrl: string, { tools, mock, message }: Setup): Promise<Playground> {
  const session = {
    ...withMessageDraft(emptySession(), message),
    tools: tools.map((tool, id) => ({ id, definition: JSON.stringify(tool, null, 2), enabled: true, mock })),
  };
  const app = await new Playground(page).open(appUrl);
  await importSession(app, session);
  return app;
}

export async function importSession(app: Playground, session: Session): Promise<void> {
  await app.button("Import").click();
  await chooseFile(app, JSON.stringify(session));
  await app.dialog.waitFor({ state: "hidden" });
  await app.page.locator(".monaco-editor").first().waitFor();
  await untilIdle(app.page);
}

/** In the Import dialog. From the disk, because Playwright would pass a buffer through the page's main thread. */
export async function chooseFile(app: Playground, text: string): Promise<void> {
  const path = join(scratchFolder("files"), "bench.json");
  writeFileSync(path, text);
  await app.dialog.locator("input[type=file]").setInputFiles(path);
}
