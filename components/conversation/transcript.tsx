import { type ReactNode, useEffect, useState } from "react";
import { useSession } from "@/lib/browser/session-store";
import { onDemand, PRELOAD_AFTER_MS } from "../ui/on-demand";
import { Welcome } from "./welcome";

const TurnList = onDemand(async () => (await import("./after-first-screen")).TurnList);
const ProblemList = onDemand(async () => (await import("./after-first-screen")).ProblemList);

export default function Transcript(): ReactNode {
  const opened = useSession((state) => state.opened);
  const hasBegun = useSession(({ session }) => session.head !== null);
  const [hasSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div key={opened} className="flex min-h-0 flex-1 flex-col">
      {hasBegun ? <TurnList /> : <Welcome />}
      {(hasBegun || hasSettled) && <ProblemList />}
    </div>
  );
}
