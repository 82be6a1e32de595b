import { type ReactNode, useMemo, useState } from "react";
import { currentSession, updateSession } from "@/lib/browser/session-store";
import { closeDialog, useView } from "@/lib/browser/view-store";
import { compareBranches, differs } from "@/lib/compare/compare";
import { counted } from "@/lib/schema/wording";
import { childrenByParent, showBranchThrough } from "@/lib/session/tree";
import type { Turn } from "@/lib/session/types";
import { turnGist } from "@/lib/wire/turn-gist";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { CompareSection } from "./compare-section";

const SECTIONS_AT_A_TIME = 60;

export function CompareDialog(): ReactNode {
  const [session] = useState(currentSession);
  const [opened] = useState(() => session.turns[useView.getState().dialogTurn ?? 0] as Turn);
  const siblings = useMemo(() => childrenByParent(session.turns).get(opened.parent) ?? [], [session, opened]);
  const [sides, setSides] = useState(() => {
    const position = Math.max(1, siblings.indexOf(opened.id));
    return siblings.slice(position - 1, position + 1);
  });
  const [shownCount, setShownCount] = useState(SECTIONS_AT_A_TIME);
  const sections = useMemo(() => compareBranches(session, sides[0] ?? 0, sides[1] ?? 0), [session, sides]);
  const differences = sections.flatMap(({ kind, rows }) => (kind === "wire" ? [] : rows.filter(differs))).length;
  const goTo = (id: number): void => {
    if (id !== opened.id) updateSession((latest) => showBranchThrough(latest, id));
    closeDialog();
  };
  return (
    <Dialog
      title="Compare branches"
      description={`From where they part: ${differences === 0 ? "no differences" : counted(differences, "difference")}. Set-up that they share is left out.`}
      isWide
    >
      <table className="max-sm:labels-above w-full table-fixed border-collapse text-sm">
        <thead>
          <tr>
            <td className="w-32 max-sm:hidden" />
            {["Left", "Right"].map((name, side) => (
              <th key={name} scope="col" className="min-w-0 flex-1 pr-2 pb-2 font-normal sm:pl-2">
                <div className="flex items-center gap-1 max-sm:flex-col max-sm:items-start">
                  <select
                    aria-label={`${name} branch`}
                    className="control truncate"
                    value={sides[side]}
                    onChange={({ target }) => setSides(sides.with(side, Number(target.value)))}
                  >
                    {siblings.map((id, position) => (
                      <option key={id} value={id}>
                        {position + 1} / {siblings.length} · {turnGist(session.turns[id] as Turn)}
                      </option>
                    ))}
                  </select>
                  <Button
                    tone="small"
                    aria-label={`Open the ${name.toLowerCase()} branch`}
                    onClick={() => goTo(sides[side] ?? 0)}
                  >
                    Open
                  </Button>
                </div>
              </th>
            ))}
          </tr>
        </thead>
        {sections.slice(0, shownCount).map((section, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a section has no other identity
          <CompareSection key={position} section={section} />
        ))}
      </table>
      {sections.length > shownCount && (
        <Button onClick={() => setShownCount(shownCount + SECTIONS_AT_A_TIME)}>Show more</Button>
      )}
    </Dialog>
  );
}
