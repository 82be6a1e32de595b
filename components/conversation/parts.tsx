import clsx from "clsx";
import type { ReactNode } from "react";
import type { OtherPart, TextPart } from "@/lib/wire/reading";
import type { PartKey } from "@/lib/wire/replay";
import { CodeView } from "../ui/code-view";
import { JsonText } from "../ui/json-text";
import { Notice } from "../ui/notice";
import { Prose } from "./prose";
import { useLit } from "./use-lit";

interface PartProps<Part> {
  turnId: number;
  partKey: PartKey;
  part: Part;
}

export function TextPartView({
  turnId,
  partKey,
  part,
  isArriving,
}: PartProps<TextPart> & { isArriving: boolean }): ReactNode {
  const { mark, isHeadLit, isByFrame } = useLit(turnId, partKey);
  // Frames wrote characters, which Markdown would hide some of.
  const prose = (text: string): ReactNode => (
    <Prose text={text} isArriving={isArriving} isMarkdown={!isByFrame} mark={mark} />
  );
  if (part.kind === "text") return prose(part.text);
  if (part.kind === "refusal") {
    return (
      <Notice tone="warn">
        Refusal: <JsonText text={part.text} isPlain mark={mark} />
      </Notice>
    );
  }
  return (
    <details open className="border-l-2 pl-3 text-muted text-sm">
      <summary className={clsx("w-fit rounded-xs font-medium text-xs", isHeadLit && "bg-lit")}>
        Reasoning{part.signed && ", with state that goes back to the model"}
      </summary>
      {prose(part.text || "The provider does not show it.")}
    </details>
  );
}

export function OtherPartView({ turnId, partKey, part }: PartProps<OtherPart>): ReactNode {
  const { mark } = useLit(turnId, partKey);
  return (
    <details className="rounded-lg border">
      <summary className={clsx("code px-3 py-1.5 text-muted", mark && "bg-lit")}>{part.type || "Unknown part"}</summary>
      <CodeView label={part.type} text={part.json} className="max-h-64 border-t" />
    </details>
  );
}
