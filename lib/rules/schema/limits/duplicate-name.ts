import { REPORTS, readIn } from "../../citations";
import { setTo } from "../../edits";
import { quoted } from "../../sentences";
import { refusalOrWarning } from "../audience";
import { ANTHROPIC, SEARCH } from "../examples";
import type { ListSubject, SchemaRule } from "../subject";

export const duplicateName: SchemaRule<ListSubject> = {
  id: "schema/duplicate-name",
  severity: "warning",
  explanation:
    "A call names its tool and nothing more, so two tools with one name cannot be told apart. It happens when two MCP servers offer the same tool, or when a list is added twice. Remove one, or give each a prefix.",
  appliesTo: "All; Anthropic and Gemini refuse it",
  source: readIn(REPORTS),
  examples: {
    passing: [{ tools: [SEARCH, { name: "find", description: "Look up an order." }] }],
    failing: [{ tools: [SEARCH, SEARCH], target: ANTHROPIC }],
  },
  find({ audience, tools }) {
    const taken = new Set(tools.map((summary) => summary?.name));
    const lastNumbers = new Map<string, number>();
    return tools.flatMap((summary, tool) => {
      if (!summary) return [];
      const { name, bodyPath } = summary;
      let number = (lastNumbers.get(name) ?? 0) + 1;
      while (number > 1 && taken.has(`${name}_${number}`)) number++;
      lastNumbers.set(name, number);
      if (number === 1) return [];
      const refused = refusalOrWarning(
        audience,
        { anthropic: "reported", google: "reported" },
        `An earlier tool has the name ${quoted(name)} too, so a call cannot say which it means.`,
        "Rename or remove one.",
      );
      const path = [...bodyPath, "name"];
      const free = `${name}_${number}`;
      return [{ ...refused, tool, path, fix: { title: `Rename it to ${quoted(free)}`, edits: [setTo(path, free)] } }];
    });
  },
};
