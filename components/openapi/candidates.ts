import type { ApiTool } from "@/lib/import/openapi/tool-maker";
import { asCode } from "@/lib/schema/wording";
import type { Mock, Tool } from "@/lib/session/types";
import { renamedDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { legalNames } from "@/lib/wire/tool-name";
import type { Candidate } from "../tools/picker/candidate";

export type ApiCandidate = Candidate & { mock: Mock };

/** The tools as they would join the session, where a name may be taken. */
export function candidatesOf(offered: ApiTool[], present: Tool[]): ApiCandidate[] {
  const definitions = new Set(present.map(({ definition }) => definition));
  const names = legalNames(
    offered.map(({ name }) => name),
    present.map(({ definition }) => toolLabel(definition)),
  );
  return offered.map((tool, position) => {
    const added = definitions.has(tool.definition);
    const name = added ? tool.name : (names[position] as string);
    const isRenamed = name !== tool.name;
    const notes = tool.notes.map(({ message }) => message);
    if (isRenamed) notes.unshift(`The session already has a tool named ${asCode(tool.name)}.`);
    return {
      name,
      definition: isRenamed ? (renamedDefinition(tool.definition, name) ?? tool.definition) : tool.definition,
      summary: tool.summary ? `${tool.label} · ${tool.summary}` : tool.label,
      tags: tool.tags,
      note: notes.join("\n"),
      added,
      mock: tool.mock,
    };
  });
}
