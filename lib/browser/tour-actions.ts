import { branchTo, showBranchThrough } from "@/lib/session/tree";
import { stopLoop } from "./loop-control";
import { currentSession, updateSession } from "./session-store";
import { showTurn } from "./show-turn";
import { useView } from "./view-store";

/** Takes the tour to the note on this turn, which may be on another branch. */
export async function goToStop(turn: number): Promise<void> {
  const { turns, head } = currentSession();
  if (!branchTo(turns, head).some(({ id }) => id === turn)) {
    await stopLoop();
    updateSession((session) => showBranchThrough(session, turn));
  }
  useView.setState({ tour: { turn } });
  showTurn(turn);
}

export const closeTour = (): void => useView.setState({ tour: undefined });
