import { existsSync } from "node:fs";
import { join } from "node:path";
import open from "open";
import { PROVIDERS } from "@/lib/models/providers";
import { CommandError } from "./command-error";
import { launchMessage } from "./launch-message";
import { namedServers } from "./mcp/named-servers";
import type { ServeArguments } from "./serve-arguments";
import { startServer } from "./server/server";
import { closeOnSignals } from "./server/signals";

export async function serve(options: ServeArguments, siteFolder: string): Promise<void> {
  const { port, start, opensBrowser } = options;
  if (!existsSync(join(siteFolder, "index.html"))) {
    throw new CommandError(`The page is missing from ${siteFolder}. Run npm run build to make it.`);
  }
  const environment = process.env;
  const mcpServers = namedServers(options, environment);
  const server = await startServer({ port, start, mcpServers, siteFolder, providers: PROVIDERS, environment });
  closeOnSignals(server);
  console.log(launchMessage(server));
  if (!opensBrowser) return;
  await open(server.launchUrl).catch(() => console.error("No browser could be opened. Open the URL above yourself."));
}
