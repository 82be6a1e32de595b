import type { JsonPath } from "@/lib/json/source";
import { checkTools } from "@/lib/rules/schema/check-tools";
import type { Located } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { Examination } from "./examination";
import { under } from "./places";
import { renamerFor } from "./renaming";
import type { RequestFinding } from "./report";

export function toolFindings(
  { target, isCut }: Examination,
  transcript: Transcript,
  isSent: boolean,
): RequestFinding[] {
  const { tools = [] } = transcript;
  const listPath = tools[0]?.path.slice(0, 1);
  // Chat's older `functions` has a shape of its own.
  const areSent = isSent && listPath?.[0] !== "functions";
  const renamedEverywhere = renamerFor(transcript);
  const findings = checkTools({ tools: tools.map(({ source }) => source), target, isSent: areSent });
  return findings.flatMap((finding): RequestFinding[] => {
    const tool = finding.tool === undefined ? undefined : tools[finding.tool];
    if (!tool) return [{ ...finding, path: listPath }];
    const placed = under(tool.path, finding);
    if (isCut(holderOf(placed.path ?? [], tool))) return [];
    return [finding.rule === "schema/tool-name" ? { ...placed, fix: renamedEverywhere(placed.fix) } : placed];
  });
}

/** What holds the value at `path`, without leaving the tool. */
const holderOf = (path: JsonPath, tool: Located): JsonPath =>
  path.length > tool.path.length ? path.slice(0, -1) : tool.path;
