import type { JsonEdit } from "@/lib/json/edit-types";
import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { quoted } from "../../sentences";
import { idPath } from "./edits";
import { oncePerCause } from "./reports";
import type { CallRecord, HistorySubject } from "./subject";

/** Returns a function that gives a call and its result a new id, of the nine letters and digits that every provider takes. */
export function idRewriter({ calls, results, wire }: HistorySubject): (call: CallRecord) => JsonEdit[] {
  const taken = new Set([...calls, ...results].map(({ part }) => part.id));
  let count = 0;
  return (call) => {
    let id: string;
    do id = `call${(++count).toString(36).padStart(5, "0")}`;
    while (taken.has(id));
    const sides = call.result ? [call, call.result] : [call];
    return sides.map((side) => setTo(idPath(side, wire), id));
  };
}

/** By a logger, so nothing can be told from it. */
export const isShortened = (id: string): boolean => /\.\.\.|…/.test(id);

/** Reports the ids that `faultOf` has something to say about. */
export function refusedIds(subject: HistorySubject, faultOf: (id: string) => string | undefined): Report[] {
  const rewrite = idRewriter(subject);
  const reports = subject.calls.flatMap((call) => {
    const { id } = call.part;
    const fault = id && !isShortened(id) && faultOf(id);
    if (!fault) return [];
    const message = `The id ${quoted(id)} ${fault}. Rewrite it on the call and on its result.`;
    return [
      {
        path: idPath(call, subject.wire),
        message,
        fix: { title: "Rewrite the id on both sides", edits: rewrite(call) },
      },
    ];
  });
  return oncePerCause(reports);
}
