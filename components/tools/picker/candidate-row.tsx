import clsx from "clsx";
import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/schema/wording";
import { Badge } from "../../ui/badge";
import { IconButton } from "../../ui/button";
import type { Candidate } from "./candidate";

export const ROW_HEIGHT = 48;

interface CandidateRowProps {
  candidate: Candidate;
  isChosen: boolean;
  tokens: number | undefined;
  showsNote: boolean;
  onToggle(): void;
  onToggleNote(): void;
}

export function CandidateRow(props: CandidateRowProps): ReactNode {
  const { candidate, isChosen, tokens, showsNote, onToggle, onToggleNote } = props;
  const { name, summary, note, added = false } = candidate;
  return (
    <div className="flex items-center gap-2 px-3 hover:bg-sunken" style={{ height: ROW_HEIGHT }}>
      <label className={clsx("flex h-full min-w-0 flex-1 items-center gap-2.5", !added && "cursor-pointer")}>
        <input type="checkbox" aria-label={name} checked={isChosen || added} disabled={added} onChange={onToggle} />
        <span className="min-w-0">
          <span className="code block truncate">{name}</span>
          <span className="block truncate text-muted text-xs">{summary}</span>
        </span>
      </label>
      {added && <Badge>added</Badge>}
      {note && <IconButton icon={Info} label={`Notes on ${name}`} aria-expanded={showsNote} onClick={onToggleNote} />}
      <span title="Estimated tokens" className="w-12 shrink-0 text-right text-muted text-xs tabular-nums">
        {tokens !== undefined && formatCount(tokens)}
      </span>
    </div>
  );
}
