import { answerWith, stopLoop } from "@/lib/browser/loop-control";
import { currentSession, updateSession } from "@/lib/browser/session-store";
import { showToast } from "@/lib/browser/view-store";
import type { Choice } from "@/lib/loop/answer";
import type { PlacedCall } from "@/lib/loop/next-action";
import { resultDraft, withResultDraft } from "@/lib/session/drafts";
import { hasContent } from "@/lib/session/result-content";

/** Answers with something other than what is in the call's box, and offers to bring that back. */
export async function answerInstead(placed: PlacedCall, choice: Choice): Promise<void> {
  const before = currentSession();
  const draft = resultDraft(before, placed.key);
  await answerWith(placed, choice);
  if (!draft || !hasContent(draft) || currentSession().head === before.head) return;
  showToast("That replaced what you had typed.", async () => {
    await stopLoop();
    updateSession((session) => withResultDraft({ ...session, head: before.head }, placed.key, draft));
  });
}
