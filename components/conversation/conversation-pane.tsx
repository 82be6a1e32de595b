import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { Composer } from "./composer";
import { Guidance } from "./guidance";
import { LoopBar } from "./loop-bar";
import { TurnList } from "./turn-list";

export function ConversationPane(): ReactNode {
  const opened = useSession((state) => state.opened);
  return (
    <>
      <LoopBar />
      {opened > 0 ? <TurnList key={opened} /> : <div className="flex-1" />}
      <div className="mx-auto w-full max-w-3xl shrink-0 space-y-2 px-5 pt-2 pb-4">
        {opened > 0 && <Guidance />}
        <Composer />
      </div>
    </>
  );
}
