import { existsSync } from "node:fs";
import { join } from "node:path";
import open from "open";
import { PROVIDERS } from "@/lib/models/providers";
import { CommandError } from "./command-error";
import { launchMessage } from "./launch-message";
import type { ServeArguments } from "./serve-arguments";
import { startServer } from "./server/server";

export async function serve({ port, start, opensBrowser }: ServeArguments, siteFolder: string): Promise<void> {
  if (!existsSync(join(siteFolder, "index.html"))) {
    throw new CommandError(`The page is missing from ${siteFolder}. Run npm run build to make it.`);
  }
  const server = await startServer({ port, start, siteFolder, providers: PROVIDERS, environment: process.env });
  console.log(launchMessage(server));
  if (!opensBrowser) return;
  await open(server.launchUrl).catch(() => console.error("No browser could be opened. Open the URL above yourself."));
}
