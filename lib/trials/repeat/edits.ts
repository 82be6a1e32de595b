import { isSameTool } from "@/lib/models/setup-drift";
import { runAsTurn, seriesOn, withRepeats } from "@/lib/session/repeats";
import { settingsWith } from "@/lib/session/settings";
import type { FullSetup } from "@/lib/session/tree";
import { addTurn, nextId, showBranchThrough } from "@/lib/session/tree";
import type { Run, Series, Session, Tool } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { changedSettings, definitionsByName, modelName } from "./differences";

export function withRuns(session: Session, runs: Run[]): Session {
  return { ...session, runs: [...(session.runs ?? []), ...runs] };
}

/** Shows a run as a sibling of the repeated turn. It becomes a turn only once. */
export function withRunOpened(session: Session, { exchange }: Run): Session {
  const run = session.runs?.find((other) => other.exchange === exchange);
  const series = session.series?.find(({ id }) => id === run?.series);
  if (!run || !series) return session;
  if (run.openedAs !== undefined) return showBranchThrough(session, run.openedAs);
  const turn = runAsTurn(session, series, run);
  const runs = session.runs?.map((other) => (other === run ? { ...run, openedAs: turn.id } : other));
  return addTurn({ ...session, runs }, turn.parent, turn);
}

/** Variants mean nothing without their baseline, so they go with it. Runs that were opened stay, as turns. */
export function withoutSeries(session: Session, { id, turn }: Series): Session {
  const together = seriesOn(session, turn).map((series) => series.id);
  const gone = new Set(together[0] === id ? together : [id]);
  const { series = [], runs = [] } = session;
  return withRepeats(
    session,
    series.filter((one) => !gone.has(one.id)),
    runs.filter((run) => !gone.has(run.series)),
  );
}

/** Makes in the session what the variant changed of the baseline, and leaves the rest as it is now. */
export function withVariantAdopted(session: Session, baseline: FullSetup, variant: FullSetup): Session {
  const changed = changedSettings(baseline.settings, variant.settings).map((name) => [name, variant.settings[name]]);

  return {
    ...session,
    ...(modelName(variant.connection) !== modelName(baseline.connection) && { connection: variant.connection }),
    ...(variant.system !== baseline.system && { system: variant.system }),
    settings: settingsWith(session.settings, Object.fromEntries(changed)),
    tools: adoptedTools(session.tools, definitionsByName(baseline.definitions), definitionsByName(variant.definitions)),
  };
}

function adoptedTools(tools: Tool[], before: Map<string, string>, after: Map<string, string>): Tool[] {
  const isChanged = ([name, text]: [string, string]): boolean => !isSameTool(before.get(name) ?? "", text);
  const unplaced = new Map([...after].filter(isChanged));
  const kept = tools.map((tool) => {
    const name = toolLabel(tool.definition);
    const definition = unplaced.get(name);
    if (definition === undefined) return before.has(name) && !after.has(name) ? { ...tool, enabled: false } : tool;
    unplaced.delete(name);
    return { ...tool, definition, enabled: true };
  });
  const firstId = nextId(tools);
  const added = [...unplaced.values()].map((definition, offset) => ({
    id: firstId + offset,
    definition,
    enabled: true,
  }));
  return [...kept, ...added];
}
