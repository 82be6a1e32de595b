import { PROVIDERS } from "@/lib/models/providers";
import { launchMessage } from "./launch-message";
import { namedServers } from "./mcp/named-servers";
import { openPage, requireSite } from "./page";
import type { ServeArguments } from "./serve-arguments";
import { startServer } from "./server/server";
import { closeOnSignals } from "./server/signals";

export async function serve(options: ServeArguments, siteFolder: string): Promise<void> {
  const { port, start, opensBrowser } = options;
  requireSite(siteFolder);
  const environment = process.env;
  const mcpServers = namedServers(options, environment);
  const server = await startServer({ port, start, mcpServers, siteFolder, providers: PROVIDERS, environment });
  closeOnSignals(server);
  console.log(launchMessage(server));
  if (opensBrowser) await openPage(server);
}
