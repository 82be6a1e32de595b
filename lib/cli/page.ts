import { existsSync } from "node:fs";
import { join } from "node:path";
import open from "open";
import { CommandError } from "./command-error";
import type { LocalServer } from "./server/server";

export function requireSite(folder: string): void {
  if (existsSync(join(folder, "index.html"))) return;
  throw new CommandError(`The page is missing from ${folder}. Run npm run build to make it.`);
}

export async function openPage({ launchUrl }: LocalServer): Promise<void> {
  await open(launchUrl).catch(() => console.error("No browser could be opened. Open the URL above yourself."));
}
