import type { ReactNode } from "react";
import { resendEdited } from "@/lib/browser/loop-control";
import type { UserTurn } from "@/lib/session/types";
import { ResultImages } from "../result/result-images";
import { isSubmitKey } from "../shell/shortcuts";
import { Button } from "../ui/button";
import { TextBox } from "../ui/text-box";
import type { Placed } from "./entries";
import { ImportBadge } from "./import-badge";
import { Prose } from "./prose";
import { TurnFindings } from "./turn-findings";
import { TurnAction, TurnHeader } from "./turn-header";
import { useEdit } from "./use-edit";

const TITLES = new Map([
  [undefined, "User"],
  ["system", "System"],
  ["orphan", "Result with no call"],
  ["body", "Request body, by hand"],
]);

export function UserTurnView({ turn, siblings }: Placed<UserTurn>): ReactNode {
  const { edited: draft, setEdited: setDraft, box } = useEdit(turn.id);
  const edited = draft?.text;
  const setEdited = (text?: string): void => setDraft(text === undefined ? undefined : { text, isError: false });
  // Once the request has left, the new branch takes this turn's place. If it cannot leave, the edit is still here.
  const resend = (): void => {
    if (edited?.trim()) resendEdited(turn, edited);
  };
  const edit = edited === undefined && !turn.role && <TurnAction onClick={() => setEdited(turn.text)}>Edit</TurnAction>;
  return (
    <article aria-label="User turn" className="space-y-1">
      <TurnHeader
        title={TITLES.get(turn.role) ?? String(turn.role)}
        turnId={turn.id}
        siblings={siblings}
        actions={edit}
      >
        {turn.imported && <ImportBadge turnId={turn.id} imported={turn.imported} />}
      </TurnHeader>
      {edited === undefined ? (
        <div className="rounded-lg bg-raised px-3 py-2">
          <Prose text={turn.text} />
          <ResultImages images={turn.images} />
          {turn.otherParts && <p className="text-muted text-xs">Also holds: {turn.otherParts.join(", ")}</p>}
        </div>
      ) : (
        <div className="space-y-2">
          <TextBox
            aria-label="Edited text"
            ref={box}
            data-submits
            value={edited}
            onText={setEdited}
            onKeyDown={(event) => isSubmitKey(event) && resend()}
            className="control field-sizing-content block max-h-80 min-h-16 text-base"
          />
          <div className="flex gap-2">
            <Button tone="primary" unavailable={!edited.trim()} onClick={resend}>
              Ask on a new branch
            </Button>
            <Button onClick={() => setEdited(undefined)}>Cancel</Button>
          </div>
        </div>
      )}
      <TurnFindings turn={turn} />
    </article>
  );
}
