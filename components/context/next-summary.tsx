import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { costOf, formatCost } from "@/lib/context/cost";
import { factsFor } from "@/lib/context/model-facts";
import type { Unknown } from "@/lib/context/part-estimate";
import { totalOf } from "@/lib/context/split";
import { formatCount } from "@/lib/schema/wording";
import { ProviderCount } from "./provider-count";
import { Legend, ShareBar, sizeWords } from "./shares";
import type { NextRequest } from "./use-next-request";

const CAVEATS: Record<Unknown, string> = {
  images: "Each image is taken as 1,000 tokens, whatever its size.",
  files: "Files and audio are not counted.",
  "sealed-reasoning": "Encrypted reasoning is judged by its length.",
  "provider-tools": "What the provider's own tools and deferred tools add is not known.",
  "server-state": "What the server keeps from earlier requests is not counted.",
};

export function NextSummary({ next }: { next: NextRequest }): ReactNode {
  const { estimate, window, count, awaitsResults } = next;
  const { split, toolPrompt, unknowns } = estimate;
  const facts = useSession(({ session }) => factsFor(session, session.connection));
  const cost = costOf({ input: count ?? totalOf(split) }, facts);
  const notes = [
    toolPrompt > 0 && `Tools include about ${formatCount(toolPrompt)} tokens of the provider's own instructions.`,
    awaitsResults && "Calls are waiting, and their results will add to it.",
    ...unknowns.map((unknown) => CAVEATS[unknown]),
  ];
  return (
    <>
      <p className="text-sm tabular-nums">
        An estimate: {sizeWords(split, window?.tokens)}
        {cost && `, and ${formatCost(cost)} to send`}.
      </p>
      <ShareBar split={split} window={window?.tokens} />
      <Legend split={split} />
      <p className="text-muted text-xs empty:hidden">{notes.filter(Boolean).join(" ")}</p>
      <ProviderCount awaitsResults={awaitsResults} />
    </>
  );
}
