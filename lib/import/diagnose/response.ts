import { placeOfError } from "@/lib/rules/provider/place-of-error";
import { checkResponse, explainsBrokenCall } from "@/lib/rules/stream/check-response";
import { forcesCall } from "@/lib/session/settings";
import { splitFrames } from "@/lib/wire/frames";
import { readResponse } from "@/lib/wire/reader";
import { type Call, spokenText } from "@/lib/wire/reading";
import { settingsIn } from "@/lib/wire/transcript-settings";
import type { FoundResponse } from "../recognise/found";
import type { Examination } from "./examination";
import { placeIn } from "./places";
import type { RequestFinding } from "./report";

const BROKEN_OFF = new Set(["arguments/truncated", "arguments/empty"]);

export function responseFindings(examination: Examination, { wire, text, status }: FoundResponse): RequestFinding[] {
  const { transcript, offer } = examination;
  const reading = readResponse(wire, text);
  const frameCount = splitFrames(text).length;
  const isForced = transcript && forcesCall(settingsIn(transcript));
  const findings = checkResponse({ wire, reading, frameCount, status, toolNames: offer.names, isForced });
  const named = reading.error && transcript && placeOfError(reading.error, transcript);
  const ofWhole = findings.map((finding): RequestFinding => {
    const place = finding.rule === "provider/error" && named ? placeIn(transcript, named) : { path: undefined };
    return { ...finding, ...place, isInResponse: true };
  });
  examination.recoverCalls(spokenText(reading));
  const calls = reading.parts.filter((part) => part.kind === "call");
  const ofCalls = callFindings(examination, calls);
  const isCutOff = explainsBrokenCall(findings);
  return [...ofWhole, ...ofCalls.filter(({ rule }) => !(isCutOff && BROKEN_OFF.has(rule)))];
}

function callFindings(examination: Examination, calls: Call[]): RequestFinding[] {
  let next = 0;
  return calls.flatMap((call) => {
    const index = call.providerExecuted ? next : next++;
    const where = { call: { index }, isInResponse: true } as const;
    const findings = examination.examineCall(call, where);
    return findings.map(({ path, fix, ...finding }) => ({ ...finding, ...where, call: { index, path } }));
  });
}
