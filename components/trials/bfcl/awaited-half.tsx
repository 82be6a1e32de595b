import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useBfcl } from "@/lib/browser/bfcl-store";
import { counted } from "@/lib/schema/wording";
import { IconButton } from "../../ui/button";
import { Notice, Sentence } from "../../ui/notice";

/** Asks for the answers to BFCL questions that have been imported, or the other way round. */
export function AwaitedHalf(): ReactNode {
  const half = useBfcl((state) => state.half);
  if (!half) return null;
  const { questions, answers } = half;
  const words =
    questions.length > 0
      ? `Read ${counted(questions.length, "BFCL question")}. Now drop, choose or paste the answers: the file of the same name in \`possible_answer/\`.`
      : `Read ${counted(answers.length, "BFCL answer")}. Now drop, choose or paste the questions: the file of the same name, one folder up.`;
  return (
    <Notice tone="warn" className="flex items-start gap-2">
      <p role="status" className="flex-1">
        <Sentence>{words}</Sentence>
      </p>
      <IconButton icon={X} label="Discard what was read" onClick={() => useBfcl.setState({ half: undefined })} />
    </Notice>
  );
}
