import { pointerOf } from "@/lib/json/pointer";
import type { JsonPath } from "@/lib/json/source";
import type { Finding } from "@/lib/rules/finding";
import { OPENAPI_RULES } from "@/lib/rules/openapi";
import { checkDefinitions, checkToolList } from "@/lib/rules/schema/check-tools";
import { asCode, pathText } from "@/lib/schema/wording";
import type { PlacedFinding, Report } from "../diagnose/report";
import type { Note } from "./notes";
import type { Api } from "./read-api";

/** What the import changes, and what the rules find in the tools, each at its operation in the description. */
export function diagnoseApi({ tools, notes, pathsOffset }: Api, provider: string | undefined): Report {
  const target = { provider };
  const checked = checkDefinitions({ texts: tools.map(({ definition }) => definition), target });
  const ofTools = checked.map(({ findings }, position) => [
    ...(tools[position]?.notes ?? []).map(asFinding),
    ...findings,
  ]);
  const ofList = checkToolList({ tools: checked.map(({ summary }) => summary), target });
  for (const finding of ofList) if (finding.tool !== undefined) ofTools[finding.tool]?.push(finding);
  const ofWhole = ofList.filter(({ tool }) => tool === undefined);
  return {
    format: "openapi",
    calls: [],
    tools: tools.map(({ name }) => name),
    findings: [
      ...notes.map((note) => placed(asFinding(note), note)),
      ...ofWhole.map((finding) => placed(finding, { path: ["paths"], offset: pathsOffset })),
      ...tools.flatMap((tool, position) =>
        (ofTools[position] ?? []).map((finding) => placed(naming(tool.label, finding), tool)),
      ),
    ],
  };
}

function asFinding({ kind, message }: Note): Finding {
  const { id, severity } = OPENAPI_RULES[kind];
  return { rule: id, severity, message };
}

/** A finding's own path is into the tool, which the reader does not have in front of them. */
function naming(label: string, finding: Finding): Finding {
  const { path = [], message } = finding;
  return { ...finding, message: `${label}${path.length > 1 ? `, at ${asCode(pathText(path))}` : ""}: ${message}` };
}

function placed(
  { rule, severity, message }: Finding,
  { path, offset }: { path: JsonPath; offset: number },
): PlacedFinding {
  return { rule, severity, message, pointer: pointerOf(path), span: { start: offset, end: offset } };
}
