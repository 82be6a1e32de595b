import { useEffect, useState } from "react";
import { useSession } from "@/lib/browser/session-store";
import { isAsExpected } from "@/lib/rules/contract";
import type { Verdict } from "@/lib/rules/verdict";
import type { Tool } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { type CheckedRows, checkRows } from "./check-rows";

/** Typing goes on for a while, and only its end needs checking. */
const SETTLE_MS = 120;

export interface RowOutcome {
  verdict: Verdict;
  holds: boolean;
}

export interface ContractState {
  coerces: boolean;
  /** One for each row. Undefined where it has not been checked. */
  outcomes: (RowOutcome | undefined)[];
  problem?: string;
}

/** Checks a tool's rows whenever they, its schema or the policy change. Until then the last outcomes stay. */
export function useContract({ definition: text, contract: rows }: Tool): ContractState {
  const coerces = useSession(({ session }) => session.settings.validation === "coercing");
  const [checked, setChecked] = useState<CheckedRows & { payloads: string[]; coerces: boolean }>();
  const { name, parameters } = readDefinition(text).definition ?? {};

  useEffect(() => {
    if (name === undefined) return;
    const controller = new AbortController();
    const payloads = rows?.map(({ payload }) => payload) ?? [];
    const timer = setTimeout(async () => {
      const result = await checkRows({ name, parameters, coerces, payloads }, controller.signal);
      if (!controller.signal.aborted) setChecked({ ...result, payloads, coerces });
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [name, parameters, coerces, rows]);

  if (name === undefined)
    return { coerces, outcomes: (rows ?? []).map(() => undefined), problem: "The definition cannot be read." };
  const positions = new Map(checked?.payloads.map((payload, position) => [payload, position]));
  const outcomes = (rows ?? []).map(({ payload, expected }, position) => {
    const verdict = checked?.verdicts[positions.get(payload) ?? position];
    return verdict && { verdict, holds: isAsExpected(expected, verdict, checked.coerces) };
  });
  return { coerces, outcomes, problem: checked?.problem };
}
