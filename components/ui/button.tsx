import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const TONES = {
  primary: "h-8 px-3 border border-ink bg-ink text-surface font-medium hover:opacity-85",
  plain: "h-8 px-3 border border-edge bg-surface font-medium hover:bg-raised",
  quiet: "h-8 px-2 hover:bg-raised",
  small: "h-6 px-1.5 text-xs text-muted hover:bg-raised hover:text-ink",
};

interface ButtonProps extends ComponentProps<"button"> {
  tone?: keyof typeof TONES;
  /** Disabled, but it keeps the keyboard focus for when it is available again. */
  unavailable?: boolean;
}

export function Button({ tone = "plain", unavailable, className, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={unavailable || undefined}
      onClick={unavailable ? (event) => event.preventDefault() : onClick}
      className={clsx(
        "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md",
        "aria-disabled:cursor-default aria-disabled:opacity-40",
        tone !== "small" && "text-sm",
        TONES[tone],
        className,
      )}
      {...rest}
    />
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button tone="small" aria-label={label} title={label} {...rest}>
      <Icon aria-hidden size={14} />
    </Button>
  );
}
