import { type StoppableThread, TooSlow } from "../thread";
import type { CheckApi } from "./check.worker";
import type { Outcome } from "./file-report";

const BASE_SECONDS = 10;
const CHARACTERS_PER_FURTHER_SECOND = 200_000;

export async function checkInThread(
  thread: StoppableThread<CheckApi>,
  text: string,
  provider: string | undefined,
): Promise<Outcome> {
  const seconds = BASE_SECONDS + Math.floor(text.length / CHARACTERS_PER_FURTHER_SECOND);
  const tooSlow = `The check was stopped after ${seconds} s. The usual cause is a \`pattern\` in a schema that backtracks without end, such as \`(a+)+$\`.`;
  try {
    return (await thread.run(
      { name: "checkText", args: [text, provider] },
      { ms: seconds * 1000, tooSlow },
    )) as Outcome;
  } catch (error) {
    return { error: causeOf(error as NodeJS.ErrnoException) };
  }
}

function causeOf(error: NodeJS.ErrnoException): string {
  if (error instanceof TooSlow) return error.message;
  if (error.code === "ERR_WORKER_OUT_OF_MEMORY") {
    return "The check ran out of memory. Split the file, or allow more, as in NODE_OPTIONS=--max-old-space-size=8192.";
  }
  return `Toolfiddle failed to check this: ${error.message}`;
}
