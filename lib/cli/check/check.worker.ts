import { parentPort } from "node:worker_threads";
import { checkText } from "./check-text";

parentPort?.on("message", async ({ text, provider }: { text: string; provider?: string }) => {
  parentPort?.postMessage(await checkText(text, provider));
});
