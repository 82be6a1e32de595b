import { useState } from "react";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { editDraft, withEditDraft } from "@/lib/session/drafts";
import type { ResultContent } from "@/lib/session/types";

interface Edit {
  edited: ResultContent | undefined;
  /** Undefined closes the edit. */
  setEdited(content: ResultContent | undefined): void;
  /** It was opened here and now, and not found open after a scroll or a reload. */
  wantsFocus: boolean;
}

/** An open edit is a draft in the session, so it outlives scrolling and reloads. */
export function useEdit(turnId: number): Edit {
  const edited = useSession(({ session }) => editDraft(session, turnId));
  const [wantsFocus, setWantsFocus] = useState(false);
  const setEdited = (content: ResultContent | undefined): void => {
    setWantsFocus(content !== undefined);
    updateSession((session) => withEditDraft(session, turnId, content));
  };
  return { edited, setEdited, wantsFocus };
}
