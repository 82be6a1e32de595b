import { type ReactNode, useState } from "react";
import { resendEdited } from "@/lib/browser/loop-control";
import type { UserTurn } from "@/lib/session/types";
import { isSubmitKey } from "../shell/shortcuts";
import { Button } from "../ui/button";
import type { Placed } from "./entries";
import { Prose } from "./prose";
import { TurnAction, TurnHeader } from "./turn-header";

export function UserTurnView({ turn, siblings }: Placed<UserTurn>): ReactNode {
  const [edited, setEdited] = useState<string>();
  // Once the request has left, the new branch takes this turn's place. If it cannot leave, the edit is still here.
  const resend = (): void => {
    if (edited?.trim()) resendEdited(turn, edited);
  };
  const edit = edited === undefined && <TurnAction onClick={() => setEdited(turn.text)}>Edit</TurnAction>;
  return (
    <article aria-label="User turn" className="space-y-1">
      <TurnHeader title="User" turnId={turn.id} siblings={siblings} actions={edit} />
      {edited === undefined ? (
        <div className="rounded-lg bg-raised px-3 py-2">
          <Prose text={turn.text} />
        </div>
      ) : (
        <div className="space-y-2">
          <textarea
            aria-label="Edited text"
            // biome-ignore lint/a11y/noAutofocus: it appears because the user asked to edit
            autoFocus
            data-submits
            value={edited}
            onChange={({ target }) => setEdited(target.value)}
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
    </article>
  );
}
