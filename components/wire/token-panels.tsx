import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/schema/wording";
import { callsOf, type Reading } from "@/lib/wire/reading";
import type { Token } from "@/lib/wire/tokens";
import { JsonText } from "../ui/json-text";
import { doubtTone, ProbabilityBar, probabilityWords, spelling } from "./token-text";

const PAGE_TOKENS = 200;
const MOST_CANDIDATES = 21;
const MOST_CALLS = 20;
const LONGEST_ARGUMENTS = 1000;

function Panel({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <figure aria-label={title} tabIndex={0} className="min-w-0 overflow-y-auto px-3.5 py-2 text-xs">
      <figcaption className="mb-1 text-muted">{title}</figcaption>
      {children}
    </figure>
  );
}

interface PredictedTextProps {
  tokens: Token[];
  arrived: number;
  selected: number | undefined;
  /** The response counts more tokens than it reports. */
  isPartial: boolean;
}

/** The tokens run together, a page at a time: the page of the selected one, or else the last that has arrived. */
export function PredictedText({ tokens, arrived, selected, isPartial }: PredictedTextProps): ReactNode {
  const start = Math.floor((selected ?? Math.max(0, arrived - 1)) / PAGE_TOKENS) * PAGE_TOKENS;
  const page = tokens.slice(start, Math.min(arrived, start + PAGE_TOKENS));
  return (
    <Panel title={isPartial ? "Predicted text, in part" : "Predicted text"}>
      <p className="wrap-anywhere font-mono leading-5">
        {start > 0 && "… "}
        {page.map((token, offset) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a token is known by its position
          <span key={start + offset}>
            <span
              className={clsx(
                "mr-0.5 inline-block max-w-full rounded-sm leading-4",
                doubtTone(token),
                start + offset === selected && "outline outline-accent",
              )}
            >
              {spelling(token)}
            </span>
            {token.text.endsWith("\n") && <br />}
          </span>
        ))}
        {start + page.length < arrived && " …"}
      </p>
    </Panel>
  );
}

export function ParsedCalls({ reading }: { reading: Reading | undefined }): ReactNode {
  const calls = reading ? callsOf(reading) : [];
  const { finishReason } = reading ?? {};
  return (
    <Panel title="Parsed from it">
      <div className="wrap-anywhere space-y-1 font-mono leading-5">
        {calls.slice(0, MOST_CALLS).map(({ name, argumentsText }, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: ids can be absent or repeated
          <p key={position}>
            <span className="font-semibold">{name}</span> <JsonText text={argumentsText.slice(0, LONGEST_ARGUMENTS)} />
            {argumentsText.length > LONGEST_ARGUMENTS && "…"}
          </p>
        ))}
        {calls.length > MOST_CALLS && <p>…</p>}
        {calls.length === 0 && <p className="font-sans">{finishReason ? "No call." : "No call so far."}</p>}
        {finishReason && <p className="text-muted">finish reason: {finishReason}</p>}
      </div>
    </Panel>
  );
}

export function Candidates({ token, position }: { token: Token; position: number }): ReactNode {
  const ranked = [token, ...token.runnersUp.slice(0, MOST_CANDIDATES - 1)];
  ranked.sort((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  return (
    <Panel title={`Candidates for token ${formatCount(position + 1)}`}>
      <ol className="font-mono leading-5">
        {ranked.map((candidate, rank) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two candidates can have one spelling
          <li key={rank} className="flex items-center gap-2">
            <span className="wrap-anywhere w-36 shrink-0">{spelling(candidate)}</span>
            <ProbabilityBar candidate={candidate} className="flex-1" />
            <span className="w-11 text-right">{probabilityWords(candidate)}</span>
            <span className="w-11 font-sans text-accent">{candidate === token && "chosen"}</span>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
