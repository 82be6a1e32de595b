import { type ReactNode, useMemo } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useRecording } from "@/lib/browser/recording-store";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { closeDialog } from "@/lib/browser/view-store";
import { conversationEnds } from "@/lib/import/recording/conversations";
import { showingRecorded } from "@/lib/import/recording/recorded-request";
import type { ModelTurn } from "@/lib/session/types";
import { Dialog } from "../ui/dialog";
import { FixedRows } from "../ui/fixed-rows";
import { ConversationRow, ROW_HEIGHT } from "./conversation-row";

function open({ id }: ModelTurn): void {
  if (useLoop.getState().busy) return;
  useRecording.setState({ hasChosen: true });
  updateSession((session) => showingRecorded(session, id));
  closeDialog();
}

export function ConversationsDialog(): ReactNode {
  const turns = useSession(({ session }) => session.turns);
  const ends = useMemo(() => conversationEnds(turns), [turns]);
  return (
    <Dialog title="Conversations" description="Exchanges that share a history are joined. The newest comes first.">
      <FixedRows count={ends.length} rowHeight={ROW_HEIGHT} className="max-h-[60vh] rounded-md border">
        {(position) => {
          const end = ends[position] as ModelTurn;
          return <ConversationRow key={end.id} end={end} onOpen={() => open(end)} />;
        }}
      </FixedRows>
    </Dialog>
  );
}
