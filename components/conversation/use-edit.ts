import { type RefObject, useRef } from "react";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { editDraft, withEditDraft } from "@/lib/session/drafts";
import type { ResultContent } from "@/lib/session/types";
import { useFocusRequest } from "../ui/use-focus-request";

interface Edit {
  edited: ResultContent | undefined;
  /** Undefined closes the edit. */
  setEdited(content: ResultContent | undefined): void;
  box: RefObject<HTMLTextAreaElement | null>;
}

/** An open edit is a draft in the session, so it outlives scrolling and reloads. */
export function useEdit(turnId: number): Edit {
  const edited = useSession(({ session }) => editDraft(session, turnId));
  const box = useRef<HTMLTextAreaElement>(null);
  useFocusRequest(`edit ${turnId}`, () => box.current);
  const setEdited = (content: ResultContent | undefined): void => {
    updateSession((session) => withEditDraft(session, turnId, content));
    if (content && !edited) useView.setState({ focusOn: `edit ${turnId}` });
  };
  return { edited, setEdited, box };
}
