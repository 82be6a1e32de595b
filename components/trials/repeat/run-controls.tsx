import type { ReactNode } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { allowUrls, needsConsent, startRepeat } from "@/lib/browser/repeat-actions";
import { useSession } from "@/lib/browser/session-store";
import { formatCost } from "@/lib/context/cost";
import { readBaseUrl } from "@/lib/models/base-url";
import { counted, formatCount } from "@/lib/schema/wording";
import type { Endpoint } from "@/lib/session/types";
import { type Bill, billFor, ordersFor } from "@/lib/trials/repeat/plan";
import { concurrencyFor, MOST_AT_ONCE, MOST_RUNS, type Order } from "@/lib/trials/repeat/run";
import type { RepeatableTurn } from "@/lib/trials/repeat/setup";
import { consentWords } from "../../model/consent-words";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";
import type { EstimatedPlan } from "./use-plan";

export interface RunSize {
  /** As typed. */
  count: string;
  concurrency: number;
}

interface RunControlsProps {
  turn: RepeatableTurn;
  plan?: EstimatedPlan;
  isStale: boolean;
  size: RunSize;
  onSize(size: RunSize): void;
  onRefusal(message: string | undefined): void;
}

const AT_ONCE = [1, 2, 4, MOST_AT_ONCE];

export function RunControls({ turn, plan, isStale, size, onSize, onRefusal }: RunControlsProps): ReactNode {
  const session = useSession((state) => state.session);
  const busy = useLoop((loop) => loop.busy);
  const count = Number(size.count);
  const isCountValid = Number.isInteger(count) && count >= 1 && count <= MOST_RUNS;
  const orders = plan && isCountValid ? ordersFor(session, plan.requests, count) : [];
  const bill = plan && billFor(session, turn, orders, plan.inputTokens);
  const unconfirmed = unconfirmedEndpoints(orders);
  const isOneByOne = concurrencyFor(orders, MOST_AT_ONCE) === 1;
  const isMore = orders.length > 0 && orders.every(({ series }) => series);
  const isReady = orders.length > 0 && !isStale && !busy && !plan?.problems.some(Boolean);
  const run = (): void => {
    onRefusal(undefined);
    allowUrls(unconfirmed.map(({ baseUrl }) => baseUrl));
    startRepeat(turn, orders, size.concurrency, onRefusal);
  };
  return (
    <>
      {unconfirmed.map((endpoint) => (
        <Consent key={endpoint.baseUrl} endpoint={endpoint} />
      ))}
      <label className="flex items-center gap-2 text-sm">
        Runs
        <input
          className="control w-16! tabular-nums"
          inputMode="numeric"
          aria-invalid={!isCountValid}
          value={size.count}
          onChange={({ target }) => onSize({ ...size, count: target.value })}
        />
      </label>
      <label className="flex items-center gap-2 whitespace-nowrap text-sm max-sm:mr-auto">
        At a time
        <select
          className="control w-auto!"
          disabled={isOneByOne}
          value={isOneByOne ? 1 : size.concurrency}
          onChange={({ target }) => onSize({ ...size, concurrency: Number(target.value) })}
        >
          {AT_ONCE.map((number) => (
            <option key={number}>{number}</option>
          ))}
        </select>
      </label>
      <p role="status" className={`min-w-48 flex-1 text-sm sm:px-2 ${isCountValid ? "text-muted" : "text-bad"}`}>
        {isCountValid ? bill && billWords(bill) : `Enter a whole number from 1 to ${formatCount(MOST_RUNS)}.`}
      </p>
      <Button tone="primary" unavailable={!isReady} onClick={run}>
        {unconfirmed.length > 0 ? "Allow and start" : isMore ? "Run more" : "Start"}
      </Button>
    </>
  );
}

function unconfirmedEndpoints(orders: Order[]): Endpoint[] {
  const byUrl = new Map<string, Endpoint>();
  for (const { setup, count } of orders) {
    const { connection } = setup;
    if (count > 0 && connection.kind === "endpoint" && needsConsent(connection)) {
      byUrl.set(connection.baseUrl, connection);
    }
  }
  return [...byUrl.values()];
}

function billWords({ requests, inputTokens, outputTokens, dollars }: Bill): string {
  const input = inputTokens === undefined ? "tokens unknown" : `about ${formatCount(inputTokens)} tokens in`;
  const output = inputTokens !== undefined && outputTokens ? ` and ${formatCount(outputTokens)} out` : "";
  const price = dollars === undefined ? "" : ` · ${formatCost({ dollars, isReported: false })}`;
  return `${counted(requests, "request")} · ${input}${output}${price}${price && !outputTokens ? " plus output" : ""}`;
}

function Consent({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return (
    <Notice tone="warn" className="w-full">
      {/* As the browser will read it, so that a look-alike host shows for what it is. */}
      <span className="font-bold font-mono">{readBaseUrl(endpoint.baseUrl)?.root}</span> {consentWords(endpoint)}
    </Notice>
  );
}
