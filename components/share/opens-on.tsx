import type { ReactNode } from "react";
import { noteOn } from "@/lib/session/notes";
import { branchTo } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { turnGist } from "@/lib/wire/turn-gist";

interface OpensOnProps {
  session: Session;
  turnId: number | undefined;
  onChange(turnId: number | undefined): void;
}

export function OpensOn({ session, turnId, onChange }: OpensOnProps): ReactNode {
  const branch = branchTo(session.turns, session.head);
  if (branch.length === 0) return null;
  return (
    <label className="flex items-center gap-2 whitespace-nowrap text-sm">
      Open on
      <select
        className="control"
        value={turnId ?? ""}
        onChange={({ target }) => onChange(target.value === "" ? undefined : Number(target.value))}
      >
        <option value="">The end of the conversation</option>
        {branch.map((turn, position) => (
          <option key={turn.id} value={turn.id}>
            {position + 1}. {turnGist(turn)}
            {noteOn(session, turn.id) && " (has a note)"}
          </option>
        ))}
      </select>
    </label>
  );
}
