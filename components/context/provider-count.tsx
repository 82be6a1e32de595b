import clsx from "clsx";
import type { ReactNode } from "react";
import { countNextRequest } from "@/lib/browser/context-actions";
import { useContextTax } from "@/lib/browser/context-store";
import { useSession } from "@/lib/browser/session-store";
import { whyNoCounting } from "@/lib/context/can-count";
import { connectionName } from "@/lib/models/providers";
import { counted as countOf } from "@/lib/schema/wording";
import { Button } from "../ui/button";
import { Sentence } from "../ui/notice";
import { useIsCountFresh } from "./use-next-request";

export function ProviderCount({ awaitsResults }: { awaitsResults: boolean }): ReactNode {
  const connection = useSession(({ session }) => session.connection);
  const counted = useContextTax((state) => state.counted);
  const isFresh = useIsCountFresh();
  const lack = whyNoCounting(connection);
  if (lack) return <p className="text-muted text-xs">{lack}</p>;

  const { tokens, problem } = (isFresh && counted) || {};
  const isCounting = isFresh && tokens === undefined && problem === undefined;
  const status = (): string => {
    if (tokens !== undefined) return `The provider counts ${countOf(tokens, "token")}.`;
    if (isCounting) return "Counting…";
    if (awaitsResults) return "A provider counts only whole requests, so every call needs its result first.";
    const stale = counted?.tokens === undefined ? "" : "The request has changed since it was counted. ";
    return `${stale}This sends it to ${connectionName(connection)}. No model runs.`;
  };
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Button unavailable={isCounting || awaitsResults} onClick={countNextRequest}>
        Count with the provider
      </Button>
      <p
        role="status"
        className={clsx(
          "wrap-anywhere min-w-48 flex-1 whitespace-pre-line",
          tokens === undefined ? "text-xs" : "font-medium text-sm",
          problem ? "text-bad" : tokens === undefined && "text-muted",
        )}
      >
        <Sentence>{problem ?? status()}</Sentence>
      </p>
    </div>
  );
}
