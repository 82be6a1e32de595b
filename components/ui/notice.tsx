import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const TONES = { neutral: "bg-raised", bad: "bg-bad-soft text-bad", warn: "bg-warn-soft text-warn" };

export function Notice({
  tone = "neutral",
  className,
  ...rest
}: ComponentProps<"div"> & { tone?: keyof typeof TONES }): ReactNode {
  return (
    <div
      className={clsx("wrap-anywhere rounded-md px-3 py-2 text-sm leading-relaxed", TONES[tone], className)}
      {...rest}
    />
  );
}

/** One of our own messages, whose code is in backticks. */
export function Sentence({ children }: { children: string }): ReactNode {
  return children.split(/`([^`]*)`/).map((piece, position) => {
    if (position % 2 === 0) return piece;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have no other identity
      <code key={position} className="font-mono text-[0.94em]">
        {piece}
      </code>
    );
  });
}
