import { hasPlaceFor } from "@/lib/json/edit-tree";
import type { Message } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { Finding, Fix } from "./finding";
import { readLedger } from "./history/request/ledger";
import { FORM_RULES, PAIRING_RULES } from "./history/request/rules";
import type { HistoryToCheck } from "./history/request/subject";
import { applyRules } from "./rule";

export type { HistoryToCheck };

/** The faults in a request's history. Paths and fixes are into the request. */
export function checkHistory(toCheck: HistoryToCheck): Finding[] {
  const rules = toCheck.isTranslated ? PAIRING_RULES : [...PAIRING_RULES, ...FORM_RULES];
  const { transcript } = toCheck;
  const findings = applyRules(rules, { ...toCheck, wire: transcript.wire, ...readLedger(toCheck) });
  return findings.map((finding) =>
    finding.fix && !canMend(transcript, finding.fix) ? { ...finding, fix: undefined } : finding,
  );
}

/** Rules write their fixes for the format's own shape, which a faulty request need not have. */
function canMend({ body, messages }: Transcript, { edits }: Fix): boolean {
  const changesNothing = edits.every((edit) => edit.op === "set" && body.at(...edit.path)?.text === edit.json);
  return !changesNothing && !removesAll(messages, edits) && edits.every((edit) => hasPlaceFor(body.node, edit));
}

function removesAll(messages: Message[], edits: Fix["edits"]): boolean {
  if (edits.some(({ op }) => op !== "remove")) return false;
  const removed = new Set(edits.map(({ path }) => String(path)));
  const saysSomething = ({ role, parts, source }: Message): boolean =>
    role !== "other" && parts.length > 0 && source.type === "object";
  return !messages.some((message) => saysSomething(message) && !removed.has(String(message.path)));
}
