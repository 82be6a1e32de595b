import { checkRequest } from "@/lib/rules/request/check-request";
import { type FoundRequest, isWholeRequest } from "../recognise/found";
import type { Examination } from "./examination";
import { historyFindings, messageFindings } from "./messages";
import type { RequestFinding } from "./report";
import { toolFindings } from "./tools";

export function requestFindings(examination: Examination, request: FoundRequest): RequestFinding[] {
  const { transcript, target } = examination;
  if (!transcript) return [];
  const { isTranslated } = request;
  const isSent = isWholeRequest(request);
  const isCut = examination.isCut([]);
  return [
    ...toolFindings(examination, transcript, isSent),
    ...(isSent ? checkRequest({ transcript, target, isCut }) : []),
    ...historyFindings({ transcript, target, isTranslated, mayEndOnCalls: !isSent, isCut }),
    ...messageFindings(examination, transcript),
  ];
}
