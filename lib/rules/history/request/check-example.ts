import { type JsonSource, parseStrict } from "@/lib/json/source";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { checkHistory } from "../../check-history";
import type { Finding } from "../../finding";
import type { HistoryExample, HistoryToCheck } from "./subject";

/** The findings on one of a history rule's examples, as a request that was sent. */
export function checkHistoryExample(
  { wire, provider, body }: HistoryExample,
  given: Partial<HistoryToCheck> = {},
): Finding[] {
  const transcript = readTranscript(wire, parseStrict(JSON.stringify(body)).source as JsonSource);
  return checkHistory({
    transcript,
    target: { wire, provider, model: body.model },
    isTranslated: false,
    mayEndOnCalls: false,
    ...given,
  });
}
