import { Play, StickyNote, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { goToStop } from "@/lib/browser/tour-actions";
import { showToast, useView } from "@/lib/browser/view-store";
import { noteOn, withNote } from "@/lib/session/notes";
import { IconButton } from "../ui/button";
import { TextBox } from "../ui/text-box";
import { useFocusRequest } from "../ui/use-focus-request";

const focusName = (turnId: number): string => `note ${turnId}`;

export function openNote(turnId: number): void {
  updateSession((session) => withNote(session, turnId, noteOn(session, turnId) ?? ""));
  useView.setState({ focusOn: focusName(turnId) });
}

/** The note pinned to a turn, if it has one. No model sees it. */
export function Note({ turnId }: { turnId: number }): ReactNode {
  const text = useSession(({ session }) => noteOn(session, turnId));
  const box = useRef<HTMLTextAreaElement>(null);
  useFocusRequest(focusName(turnId), () => box.current);
  if (text === undefined) return null;
  const write = (typed: string | undefined): void => updateSession((session) => withNote(session, turnId, typed));
  const remove = (): void => {
    write(undefined);
    if (text) showToast("Removed the note.", () => write(text));
  };
  return (
    <div className="my-1 flex items-start gap-2 rounded-md border border-warn/30 bg-warn-soft py-0.5 pr-0.5 pl-2.5 has-[textarea:focus]:border-warn">
      <StickyNote aria-hidden size={14} className="mt-[7px] shrink-0 text-warn" />
      <TextBox
        ref={box}
        aria-label="Note"
        placeholder="A note for people. The model does not see it."
        rows={1}
        value={text}
        onText={write}
        className="field-sizing-content block w-full resize-none py-1 text-sm leading-5 outline-none"
      />
      {text.trim() && (
        <IconButton
          icon={Play}
          label="Play the tour from here"
          className="-mr-2 mt-0.5"
          onClick={() => goToStop(turnId)}
        />
      )}
      <IconButton icon={X} label="Remove the note" className="mt-0.5" onClick={remove} />
    </div>
  );
}
