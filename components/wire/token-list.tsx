import clsx from "clsx";
import { type ReactNode, useId } from "react";
import type { Token } from "@/lib/wire/tokens";
import { FixedRows } from "../ui/fixed-rows";
import { rowKeys } from "./row-keys";
import { doubtTone, ProbabilityBar, probabilityWords, spelling } from "./token-text";

const ROW_HEIGHT = 22;
const RUNNERS_UP_IN_ROW = 3;

interface TokenListProps {
  tokens: Token[];
  /** How many a replay has reached. */
  arrived: number;
  selected: number | undefined;
  followsEnd: boolean;
  onSelect(position: number): void;
}

export function TokenList({ tokens, arrived, selected, followsEnd, onSelect }: TokenListProps): ReactNode {
  const id = useId();
  const numberWidth = String(tokens.length).length;
  const renderRow = (position: number): ReactNode => {
    const token = tokens[position] as Token;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box has the focus and the keys
      <div
        key={position}
        id={`${id}-${position}`}
        role="option"
        aria-selected={position === selected}
        aria-posinset={position + 1}
        aria-setsize={tokens.length}
        data-ahead={position >= arrived ? "" : undefined}
        onClick={() => onSelect(position)}
        className={clsx(
          "flex h-[22px] cursor-pointer items-center gap-2 whitespace-pre border-l-2 px-3 font-mono text-xs data-ahead:faded data-ahead:italic",
          position === selected ? "border-accent bg-accent-soft" : "border-transparent hover:bg-raised",
        )}
      >
        <span className="text-muted">{String(position + 1).padStart(numberWidth)}</span>
        <span className="flex w-[28%] shrink-0">
          <span className={clsx("truncate rounded px-1", doubtTone(token))}>{spelling(token)}</span>
        </span>
        <ProbabilityBar candidate={token} className="w-10" />
        <span className="w-11 shrink-0 text-right">{probabilityWords(token)}</span>
        {/* One that does not fit wraps out of sight, so none is cut in half. */}
        <span className="ml-1 flex h-4 min-w-0 flex-wrap gap-x-4 overflow-hidden text-muted leading-4">
          {token.runnersUp.slice(0, RUNNERS_UP_IN_ROW).map((other, rank) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two candidates can have one spelling
            <span key={rank} className="truncate">
              {spelling(other)} {probabilityWords(other)}
            </span>
          ))}
        </span>
      </div>
    );
  };
  return (
    <>
      <Headings numberWidth={numberWidth} />
      <FixedRows
        role="listbox"
        aria-label="Tokens"
        aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
        tabIndex={0}
        count={tokens.length}
        rowHeight={ROW_HEIGHT}
        reveal={selected ?? (arrived < tokens.length ? Math.max(0, arrived - 1) : undefined)}
        followsEnd={followsEnd}
        onKeyDown={rowKeys(selected ?? -1, tokens.length, onSelect)}
        className="my-1.5 flex-1 basis-0"
      >
        {renderRow}
      </FixedRows>
    </>
  );
}

function Headings({ numberWidth }: { numberWidth: number }): ReactNode {
  return (
    <div aria-hidden className="flex shrink-0 gap-2 border-transparent border-l-2 px-3 pt-2 text-muted text-xs">
      <span className="font-mono" style={{ width: `${numberWidth}ch` }} />
      <span className="w-[28%] pl-1">Token</span>
      <span className="w-23">Probability</span>
      <span className="ml-1">Runners-up</span>
    </div>
  );
}
