import type { JsonPath } from "@/lib/json/source";
import type { Finding } from "@/lib/rules/finding";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import type { Found, FoundExchange, Place } from "../recognise/found";
import { recognise } from "../recognise/recognise";
import { Examination } from "./examination";
import { definitionsOf } from "./offer";
import type { PlacedFinding, Report, ReportedCall, RequestFinding } from "./report";
import { requestFindings } from "./request";
import { responseFindings } from "./response";

/** All that the rules find in a paste. Schema patterns can run for ever, so this belongs where it can be stopped. */
export function diagnose(text: string, { provider }: { provider?: string } = {}): Report {
  const found = recognise(text, provider);
  const reports = found.exchanges.map((exchange) => diagnoseExchange(exchange, found.cuts));
  return {
    format: found.exchanges[0].format,
    calls: withoutRetold(reports.map(({ calls }) => calls)),
    tools: [...new Set(reports.flatMap(({ tools }) => tools))],
    findings: [...cutFindings(found), ...reports.flatMap(({ findings }) => findings)],
  };
}

export function cutFindings({ cuts }: Found): PlacedFinding[] {
  return cuts.map(({ message, span, pointer }) => ({ rule: "paste/cut", severity: "warning", message, span, pointer }));
}

export function diagnoseExchange({ format, request, response, target }: FoundExchange, cuts: Found["cuts"]): Report {
  const transcript = request && readTranscript(request.wire, request.body);
  const holdsCut = ({ span: within }: Place): boolean =>
    cuts.some(({ span }) => span.start >= within.start && span.start <= within.end);
  const isCut = (path: JsonPath): boolean =>
    cuts.length > 0 && request !== undefined && holdsCut(request.placeOf(path));
  const isResponseCut = response !== undefined && holdsCut(response.placeOf());
  const examination = new Examination(transcript, target, isCut);
  const inParts = [
    ...(request ? requestFindings(examination, request) : []),
    ...(response ? responseFindings(examination, response) : []),
  ];
  const found = [...withoutEchoes(inParts), ...examination.conversationFindings(inParts)];
  const findings = found.flatMap((finding): PlacedFinding[] => {
    if (finding.isInResponse && isResponseCut && finding.rule !== "provider/error") return [];
    const isInRequest = finding.path !== undefined || !finding.isInResponse;
    const place = isInRequest ? request?.placeOf(finding.path ?? []) : response?.placeOf(finding.frame);
    return place ? [{ ...finding, ...place }] : [];
  });
  const tools = definitionsOf(transcript?.tools).map(({ name }) => name);
  return { format, calls: examination.calls, tools, findings: findings.sort(bySeverity) };
}

/** Arguments that are a string where the format wants an object also look double-encoded. */
function withoutEchoes(findings: RequestFinding[]): RequestFinding[] {
  const mistyped = new Set(
    findings
      .filter(({ rule }) => rule === "history/arguments-type")
      // One finding stands for all the calls that its fix changes.
      .flatMap((finding) => [finding, ...(finding.fix?.edits ?? [])])
      .map(({ path }) => String(path)),
  );
  return findings.filter(({ rule, path }) => rule !== "arguments/double-encoded" || !mistyped.has(String(path)));
}

const RANKS = { error: 0, warning: 1, hint: 2 };

const bySeverity = (a: Finding, b: Finding): number => RANKS[a.severity] - RANKS[b.severity];

/** Each request of a conversation tells of the earlier calls again. */
function withoutRetold(exchanges: ReportedCall[][]): ReportedCall[] {
  const keyOf = ({ id, name }: ReportedCall): string => JSON.stringify([id, name]);
  return exchanges.flatMap((calls, position) => {
    const before = exchanges[position - 1] ?? [];
    const continues = before.every((call, index) => call.id && calls[index] && keyOf(call) === keyOf(calls[index]));
    return continues ? calls.slice(before.length) : calls;
  });
}
