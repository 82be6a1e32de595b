import { type ReactNode, useMemo } from "react";
import { estimatePastRequests } from "@/lib/browser/context-actions";
import { useContextTax } from "@/lib/browser/context-store";
import { useSession } from "@/lib/browser/session-store";
import { formatCost } from "@/lib/context/cost";
import { definitionsTax, type PastRequest, totalCost } from "@/lib/context/growth";
import { counted, formatCount } from "@/lib/schema/wording";
import { Notice } from "../ui/notice";
import { useAwaited } from "../ui/use-awaited";
import { GrowthChart } from "./growth-chart";
import { GrowthTable } from "./growth-table";

export function Growth(): ReactNode {
  const session = useSession((state) => state.session);
  const next = useContextTax((state) => state.next?.estimate);
  const estimate = useMemo(
    () => () => estimatePastRequests(session, next).catch((error: Error) => error),
    [session, next],
  );
  const requests = useAwaited("requests", estimate);
  if (requests instanceof Error) return <Notice tone="warn">{requests.message}</Notice>;
  if (!requests?.length) {
    const words = requests ? "No request has been made yet. Send a message, and each one shows here." : "Estimating…";
    return <p className="text-muted text-sm">{words}</p>;
  }
  return (
    <>
      <p className="text-sm">
        {taxWords(requests)} {spendingWords(requests)}
      </p>
      <GrowthChart requests={requests} next={next?.split} />
      <GrowthTable requests={requests} next={next?.split} />
    </>
  );
}

function taxWords(requests: PastRequest[]): string {
  const { times, tokens, resent, share, resentCost } = definitionsTax(requests);
  if (times === 0) return "No tool definitions were sent.";
  const percent = share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`;
  const sent = `Tool definitions were sent ${times === 1 ? "once" : `${times} times`}: about ${counted(tokens, "token")}, or ${percent} of all input.`;
  if (times === 1) return sent;
  const price = resentCost ? `, or ${formatCost(resentCost)} at the full input price` : "";
  return `${sent} Resending them took about ${formatCount(resent)}${price}.`;
}

function spendingWords(requests: PastRequest[]): string {
  const cost = totalCost(requests.filter(({ isInferred }) => !isInferred).map((request) => request.cost));
  if (!cost) return "";
  return `This branch has cost ${formatCost(cost)}, ${cost.isReported ? "as the provider reports" : "by the entered prices"}.`;
}
