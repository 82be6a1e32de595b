import { lazy, type ReactNode } from "react";
import { Later } from "../ui/later";
import { Composer } from "./composer";
import { Guidance } from "./guidance";
import { LoopBar } from "./loop-bar";

const Transcript = lazy(() => import("./transcript"));

export function ConversationPane(): ReactNode {
  return (
    <>
      <LoopBar />
      <Later fallback={<div className="flex-1" />}>
        <Transcript />
      </Later>
      <div className="shrink-0 border-t">
        <div className="mx-auto max-w-3xl space-y-2 px-5 pt-2 pb-4">
          <Guidance />
          <Composer />
        </div>
      </div>
    </>
  );
}
