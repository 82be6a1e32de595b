import { rmSync } from "node:fs";
import { PROVIDERS } from "@/lib/models/providers";
import { openPage, requireSite } from "../page";
import { startServer } from "../server/server";
import type { RecordArguments } from "./record-arguments";
import { Recorder } from "./recorder";
import { RecordingFile } from "./recording-file";

export async function record(
  { upstream, out, port, opensBrowser }: RecordArguments,
  siteFolder: string,
): Promise<void> {
  requireSite(siteFolder);
  const file = new RecordingFile(out);
  const recorder = new Recorder(upstream, file, console.log);
  // The page's own requests, such as a retry, go through the relay as they do without `record`.
  const options = { port, siteFolder, providers: PROVIDERS, environment: process.env, upstream, recorder };
  const server = await startServer(options).catch((error) => {
    rmSync(file.path);
    throw error;
  });
  console.log(
    [
      `Base URL: ${server.config.recordsAt}`,
      `Give your app that in place of ${upstream}, with its own key.`,
      `Recording into ${file.path}`,
      `Toolfiddle is at ${server.launchUrl}`,
      "Press Ctrl+C to stop.",
    ].join("\n"),
  );
  if (opensBrowser) await openPage(server);
}
