import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { onDemand, usePreload } from "../ui/on-demand";
import { Welcome } from "./welcome";

const TurnList = onDemand(async () => (await import("./turn-list")).TurnList);

export default function Transcript(): ReactNode {
  const opened = useSession((state) => state.opened);
  const hasBegun = useSession(({ session }) => session.head !== null);
  usePreload(TurnList);
  return <div className="flex min-h-0 flex-1 flex-col">{hasBegun ? <TurnList key={opened} /> : <Welcome />}</div>;
}
