import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { TurnList } from "./turn-list";
import { Welcome } from "./welcome";

export default function Transcript(): ReactNode {
  const opened = useSession((state) => state.opened);
  const hasBegun = useSession(({ session }) => session.head !== null);
  return hasBegun ? <TurnList key={opened} /> : <Welcome />;
}
