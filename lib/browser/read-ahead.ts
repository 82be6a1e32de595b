import { turnFindings } from "@/lib/loop/problems";
import { yielder } from "@/lib/models/yielder";
import { branchTo, isAssistant } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";

const PAUSE_EVERY_MS = 10;

/** A response is read once, on first use. Work on a whole branch awaits this, or a long one would freeze the page. */
export async function readAhead({ turns, head, texts }: Session): Promise<void> {
  const yieldIfDue = yielder(PAUSE_EVERY_MS);
  for (const turn of branchTo(turns, head).filter(isAssistant)) {
    turnFindings(texts, turn);
    await yieldIfDue();
  }
}
