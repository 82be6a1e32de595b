import { joinFiles, pairCases, unanswered } from "@/lib/import/bfcl/pair";
import type { BfclFile } from "@/lib/import/bfcl/types";
import { showCases } from "./bfcl-actions";
import { useBfcl } from "./bfcl-store";
import { openDialog } from "./view-store";

/** Shows the cases, or keeps one half until the other comes. It throws with a message for the user. */
export function offerBfcl(files: BfclFile[]): void {
  const given = joinFiles(files);
  const { half } = useBfcl.getState();
  const questions = given.questions.length > 0 ? given.questions : (half?.questions ?? []);
  const answers = given.answers.length > 0 ? given.answers : (half?.answers ?? []);
  const lacksAnswers = unanswered({ questions, answers }).length > 0;
  if (questions.length === 0 || (lacksAnswers && answers.length === 0)) {
    useBfcl.setState({ half: given });
    openDialog("import");
    return;
  }
  // If the answers are the wrong ones, the questions go on waiting for the right ones.
  if (lacksAnswers) useBfcl.setState({ half: { questions, answers: [] } });
  showCases(pairCases({ questions, answers }));
}
