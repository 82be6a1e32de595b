import { parentPort } from "node:worker_threads";
import { checkText } from "./check-text";

parentPort?.on("message", ({ text, provider }: { text: string; provider?: string }) => {
  parentPort?.postMessage(checkText(text, provider));
});
