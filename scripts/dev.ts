import { once } from "node:events";
import { createServer } from "node:net";
import { runCommand } from "@/lib/cli/command-error";
import { launchMessage } from "@/lib/cli/launch-message";
import { namedServers } from "@/lib/cli/mcp/named-servers";
import { readServeArguments, USAGE } from "@/lib/cli/serve-arguments";
import { LOOPBACK, listenOnLoopback } from "@/lib/cli/server/listen";
import { startServer } from "@/lib/cli/server/server";
import { closeOnSignals } from "@/lib/cli/server/signals";
import { PROVIDERS } from "@/lib/models/providers";
import { runNext } from "./run-next";

/** The API must know the page's port before Next starts, also when it is given as 0. */
async function checkPort(requested: number): Promise<number> {
  const placeholder = createServer();
  const port = await listenOnLoopback(placeholder, requested);
  await once(placeholder.close(), "close");
  return port;
}

await runCommand(async () => {
  const options = readServeArguments(process.argv.slice(2));
  const { help, port, start } = options;
  if (help) return console.log(USAGE);
  const pagePort = await checkPort(port);
  const environment = process.env;
  const mcpServers = namedServers(options, environment);
  const api = await startServer({ port: 0, pagePort, start, mcpServers, providers: PROVIDERS, environment });
  closeOnSignals(api);
  console.log(`${launchMessage(api)}\n`);
  try {
    await runNext(["dev", "--hostname", LOOPBACK, "--port", String(pagePort)], { TOOLFIDDLE_API_ORIGIN: api.origin });
  } finally {
    await api.close();
  }
});
