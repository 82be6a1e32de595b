import { ChevronDown, ChevronUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { IconButton } from "../ui/button";

interface GuidePanelProps {
  label: string;
  title: string;
  /** Where in it the reader is, in a few words. */
  position: string;
  /** Small controls, under the title. */
  tools: ReactNode;
  /** The ways on. */
  actions: ReactNode;
  onKeyDown?(event: KeyboardEvent): void;
  children: ReactNode;
}

/** A strip above the panes, so that it covers nothing that it speaks of. A narrow screen can fold it. */
export function GuidePanel(props: GuidePanelProps): ReactNode {
  const { label, title, position, tools, actions, onKeyDown, children } = props;
  const [isFolded, setFolded] = useState(false);
  const folds = isFolded ? "max-wide:hidden" : "";
  return (
    <section
      aria-label={label}
      onKeyDown={onKeyDown}
      className="grid shrink-0 grid-cols-[minmax(0,1fr)_auto] wide:grid-cols-[26%_minmax(0,1fr)_auto] wide:grid-rows-[auto_1fr] items-center wide:items-start gap-y-1 border-b bg-accent-soft/50 px-3.5 py-2 wide:min-h-24 wide:py-3"
    >
      <div className="flex min-w-0 wide:flex-col items-baseline gap-x-2 wide:pr-4">
        <h2 className="max-w-full font-semibold text-sm max-wide:truncate">{title}</h2>
        <p className="shrink-0 text-muted text-xs tabular-nums">{position}</p>
      </div>
      <IconButton
        icon={isFolded ? ChevronDown : ChevronUp}
        label={isFolded ? "Show the guidance" : "Fold the guidance"}
        className="wide:hidden justify-self-end"
        onClick={() => setFolded(!isFolded)}
      />
      <div
        aria-live="polite"
        className={`wrap-anywhere wide:row-span-2 max-h-[26dvh] max-w-[52rem] space-y-1.5 overflow-y-auto wide:px-1.5 wide:text-base text-sm leading-normal max-wide:col-span-2 ${isFolded ? "max-wide:sr-only" : ""}`}
      >
        {children}
      </div>
      <div className={`wide:row-span-2 flex gap-1.5 wide:pl-4 max-wide:order-last ${folds}`}>{actions}</div>
      <div className={`-ml-1.5 flex flex-wrap items-center ${folds}`}>{tools}</div>
    </section>
  );
}
