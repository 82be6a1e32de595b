import { createServer } from "node:http";
import { counted } from "@/lib/schema/wording";
import { UsageError } from "../command-error";
import { isLink, openSession } from "../open-session";
import { printable } from "../printable";
import { serveApp } from "../server/app-traffic";
import { LOOPBACK, listenOnLoopback } from "../server/listen";
import { Catalogue } from "./catalogue";
import type { ReplayArguments } from "./replay-arguments";
import { Replayer } from "./replayer";

export async function replay({ source, port: wanted }: ReplayArguments): Promise<void> {
  const refusal = (cause: string): UsageError =>
    new UsageError(printable(`${isLink(source) ? "The link" : source}: ${cause}`), "toolfiddle replay");
  const session = await openSession(source).catch(({ message }: Error) => {
    throw refusal(message);
  });
  const catalogue = new Catalogue(session);
  if (catalogue.size === 0) throw refusal("It holds no request with its response.");
  const replayer = new Replayer(catalogue, console.log);
  const server = createServer();
  const port = await listenOnLoopback(server, wanted);
  server.on("request", (incoming, outgoing) => serveApp(replayer, port, incoming, outgoing));
  const exchanges = counted(catalogue.size, "exchange");
  console.log(`Base URL: http://${LOOPBACK}:${port}\nReplaying ${exchanges}. Any key will do.\nPress Ctrl+C to stop.`);
}
