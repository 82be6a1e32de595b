import { nextAction } from "@/lib/loop/next-action";
import { upcomingSession } from "@/lib/loop/preview";
import { planRequest, type RequestPlan } from "@/lib/models/compose/plan";
import type { Session } from "@/lib/session/types";

interface UpcomingRequest {
  plan: RequestPlan;
  /** Calls still wait, so their results are yet to be added. */
  awaitsResults: boolean;
}

/** The next request as far as it is known, with the message that is being typed. It throws what Send would. */
export function upcomingRequest(session: Session): UpcomingRequest {
  return { plan: planRequest(upcomingSession(session).asked), awaitsResults: nextAction(session).kind === "answer" };
}

const SHAPING = ["turns", "head", "tools", "system", "settings", "connection", "baseRequest"] as const;

/** False whenever the next request may differ. */
export function hasSameRequest(a: Session, b: Session): boolean {
  return SHAPING.every((field) => a[field] === b[field]) && a.drafts.message === b.drafts.message;
}
