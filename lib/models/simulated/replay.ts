import { writeJson } from "@/lib/json/write";
import type { PastCall } from "@/lib/wire/request-view";
import type { Settled } from "./answer";
import type { Attempt } from "./attempt";
import type { Failure } from "./errors/failure";
import { type Circumstances, react } from "./errors/react";
import { isRecord, parseExact } from "./exact-json";
import type { Exchange } from "./exchanges";

const MAX_OBJECTION = 200;

interface Retry {
  after: Exchange;
  next: Attempt;
}

interface Progress {
  /** What the last results call for. */
  retries: Retry[];
  settled: Settled[];
  /** How many calls were made, retries aside. */
  begun: number;
}

/**
 * Works out where the model stands by going through its turns since the message. It keeps no state, and the history
 * alone does not show a fault: a parsed request has lost its duplicate keys, and `{}` stands for broken arguments.
 */
export function replay(rounds: Exchange[][], planned: Attempt[], circumstances: Circumstances): Progress {
  const progress: Progress = { retries: [], settled: [], begun: 0 };
  for (const round of rounds) {
    const due = progress.retries.splice(0);
    for (const exchange of round) {
      const { call } = exchange;
      const attempt = call && (takeRetry(due, call) ?? firstAttempt(planned, progress.begun++, call));
      const failure = exchange.failure ?? objectionIn(exchange, attempt);
      const { next, closing } = attempt && failure ? react(attempt, failure, circumstances) : {};
      if (next) progress.retries.push({ after: exchange, next });
      else progress.settled.push({ ...exchange, closing });
    }
    // An edit put other calls in their place.
    progress.settled.push(...due.map(({ after }) => after));
  }
  return progress;
}

/** A remark such as "Did you mean get_weather?" shows that it is an error only to one who knows the fault. */
function objectionIn({ value, isMalformed }: Exchange, attempt: Attempt | undefined): Failure | undefined {
  if (typeof value !== "string" || isMalformed || value.length > MAX_OBJECTION) return undefined;
  return attempt?.fault?.isExplainedBy(value) ? { cause: value, words: value } : undefined;
}

function takeRetry(due: Retry[], call: PastCall): Attempt | undefined {
  const index = due.findIndex(({ next }) => isRecordedAs(next, call));
  return index === -1 ? undefined : due.splice(index, 1)[0]?.next;
}

/** A call that the model would not have made, such as a hand-written one, is taken as it stands. */
function firstAttempt(planned: Attempt[], position: number, call: PastCall): Attempt {
  const own = [...planned.slice(position), ...planned].find((attempt) => isRecordedAs(attempt, call));
  return own ?? { call: { name: call.name, argumentsText: call.argumentsText }, reasons: [], number: 1 };
}

function isRecordedAs({ call }: Attempt, past: PastCall): boolean {
  const parsed = (text: string): string => {
    const values = parseExact(text);
    return isRecord(values) ? writeJson(values) : "{}";
  };
  return call.name === past.name && parsed(call.argumentsText) === parsed(past.argumentsText);
}
