import { checkHistory } from "@/lib/rules/check-history";
import { checkResult } from "@/lib/rules/check-result";
import type { Finding } from "@/lib/rules/finding";
import { bareCall } from "@/lib/wire/imported-parts";
import { type CallPart, hasArguments, type ResultPart } from "@/lib/wire/transcript/message";
import { pairResults } from "@/lib/wire/transcript/pairing";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { Examination } from "./examination";
import { inString, placeIn, under } from "./places";
import type { RequestFinding } from "./report";

export function historyFindings(history: Parameters<typeof checkHistory>[0]): RequestFinding[] {
  return checkHistory(history).map((finding) => ({ ...finding, ...placeIn(history.transcript, finding.path ?? []) }));
}

/** On the text, calls and results in a request's messages. */
export function messageFindings(examination: Examination, { messages, leadCount }: Transcript): RequestFinding[] {
  const { conversation } = examination;
  const pairs = pairResults(messages);
  const positions = new Map<CallPart, number>();
  return messages.slice(leadCount).flatMap(({ role, parts }, item) => {
    let index = 0;
    return parts.flatMap((part): RequestFinding[] => {
      if (part.kind === "text") {
        conversation.push({ kind: role === "assistant" ? role : "user", text: part.text });
        const leaks = role === "assistant" ? examination.recoverCalls(part.text) : [];
        return leaks.map((finding) => ({ ...finding, path: part.path, item }));
      }
      if (part.kind === "call") {
        positions.set(part, conversation.length);
        const findings = callFindings(examination, part, item, index);
        if (!part.providerExecuted) index++;
        return findings;
      }
      if (part.kind !== "result") return [];
      const call = pairs.get(part);
      const findings = resultFindings(examination, part, call, call && positions.get(call));
      return findings.map((finding) => ({ ...finding, path: part.path, item, fix: undefined }));
    });
  });
}

function callFindings(examination: Examination, call: CallPart, item: number, index: number): RequestFinding[] {
  const { argumentsPath: path } = call;
  const findings = examination.examineCall(bareCall(call), { path, item, call: { index } });
  if (examination.isCut(call.path)) return [];
  // Arguments in a string have no places of their own in the request.
  const areInString = call.source.at(...path.slice(call.path.length))?.type === "string";
  return findings.map((finding) => {
    const about = { item, call: { index, path: finding.path } };
    // A fix for them would replace the call.
    if (!hasArguments(call)) return { ...finding, ...about, path, fix: undefined };
    if (!areInString) return { ...under(path, finding), ...about };
    return { ...finding, ...about, path, fix: finding.fix && inString(call, finding.fix) };
  });
}

/** `position` is that of its call in the conversation. */
function resultFindings(
  { conversation, offer }: Examination,
  { text, isError }: ResultPart,
  call: CallPart | undefined,
  position: number | undefined,
): Finding[] {
  conversation.push(
    position === undefined ? { kind: "user", text } : { kind: "result", call: position, text, isError },
  );
  const outputSchema = call && offer.tools.get(call.name)?.outputSchema;
  return checkResult({ text, isError, outputSchema }).findings;
}
