import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const TONES = {
  neutral: "bg-raised text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  bad: "bg-bad-soft text-bad",
  warn: "bg-warn-soft text-warn",
};

export function Badge({
  tone = "neutral",
  ...rest
}: ComponentProps<"span"> & { tone?: keyof typeof TONES }): ReactNode {
  const shape = "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs";
  return <span className={clsx(shape, TONES[tone])} {...rest} />;
}
