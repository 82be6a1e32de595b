import { changeContract } from "@/lib/browser/mock-actions";
import { toolWithId } from "@/lib/browser/tool-actions";
import { showToast } from "@/lib/browser/view-store";
import { toolChecker } from "@/lib/browser/workers/tool-checker";
import { canonicalText } from "@/lib/json/canonical";
import { counted } from "@/lib/schema/wording";
import type { ContractRow, Tool } from "@/lib/session/types";
import { readDefinition } from "@/lib/wire/tool-definition";
import { spacedJson } from "../spaced-json";

/** Adds the rows that the schema suggests and the contract lacks. */
export async function addSuggestedRows({ id, definition: text }: Tool): Promise<void> {
  const { definition } = readDefinition(text);
  if (!definition) return showToast("Mend the definition first: it cannot be read.");
  try {
    const suggested = await toolChecker.check("suggestRows", definition.parameters ?? "{}");
    const tool = toolWithId(id);
    // Another session may have been opened meanwhile.
    if (tool?.definition === text) addMissing(tool, suggested);
  } catch (error) {
    showToast((error as Error).message);
  }
}

function addMissing({ id, contract = [] }: Tool, suggested: ContractRow[]): void {
  const known = new Set(contract.map(({ payload }) => canonicalText(payload)));
  const added = suggested
    .filter(({ payload }) => !known.has(canonicalText(payload)))
    .map(({ payload, expected }) => ({ payload: spacedJson(payload), expected }));
  if (added.length === 0) {
    showToast("The schema suggests no further rows.");
    return;
  }
  changeContract(id, (rows) => [...rows, ...added]);
  showToast(`Added ${counted(added.length, "row")}.`, () =>
    changeContract(id, (rows) => rows.filter((row) => !added.includes(row))),
  );
}
