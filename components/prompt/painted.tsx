import clsx from "clsx";
import type { ReactNode } from "react";
import { overlaps, type Span } from "@/lib/json/span";
import type { Origin } from "@/lib/prompt/origins";
import { piecesIn } from "@/lib/prompt/pieces";
import type { Prompt } from "@/lib/prompt/render-prompt";
import { LOOKS, TOKEN_LOOK } from "./looks";

interface PaintedProps {
  prompt: Prompt;
  span: Span;
  /** The other origins fade. */
  singledOut: Origin | undefined;
  mark: Span | undefined;
}

export function Painted({ prompt, span, singledOut, mark }: PaintedProps): ReactNode {
  return Array.from(piecesIn(prompt.pieces, span), (piece) => {
    const { origin, isToken, start, end } = piece;
    const { name, className } = LOOKS[origin];
    const Tag = mark && overlaps(mark, piece) ? "mark" : "span";
    const tokenLook = origin === "template" ? "text-ink ring-muted/60" : "bg-warn-soft text-warn ring-warn";
    return (
      <Tag
        key={start}
        data-origin={origin}
        data-token={isToken || undefined}
        title={isToken ? `Special token, from: ${name}` : name}
        className={clsx(
          isToken ? [TOKEN_LOOK, tokenLook] : className,
          singledOut && singledOut !== origin && "opacity-25",
          Tag === "mark" && "outline-2 outline-warn",
        )}
      >
        {prompt.text.slice(start, end)}
      </Tag>
    );
  });
}
