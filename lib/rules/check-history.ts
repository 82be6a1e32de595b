import type { Finding } from "./finding";
import { readLedger } from "./history/request/ledger";
import { FORM_RULES, PAIRING_RULES } from "./history/request/rules";
import type { HistoryToCheck } from "./history/request/subject";
import { applyRules } from "./rule";

export type { HistoryToCheck };

/** The faults in a request's history. Paths and fixes are into the request. */
export function checkHistory(toCheck: HistoryToCheck): Finding[] {
  const rules = toCheck.isTranslated ? PAIRING_RULES : [...PAIRING_RULES, ...FORM_RULES];
  return applyRules(rules, { ...toCheck, wire: toCheck.transcript.wire, ...readLedger(toCheck) });
}
