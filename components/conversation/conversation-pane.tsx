import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { Composer } from "./composer";
import { Guidance } from "./guidance";
import { LoopBar } from "./loop-bar";
import { TurnList } from "./turn-list";
import { Welcome } from "./welcome";

export function ConversationPane(): ReactNode {
  const opened = useSession((state) => state.opened);
  const hasBegun = useSession(({ session }) => session.head !== null);
  return (
    <>
      <LoopBar />
      {hasBegun ? <TurnList key={opened} /> : <Welcome />}
      <div className="mx-auto w-full max-w-3xl shrink-0 space-y-2 px-5 pt-2 pb-4">
        <Guidance />
        <Composer />
      </div>
    </>
  );
}
