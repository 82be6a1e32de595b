import type { ReactNode } from "react";
import { useBfcl } from "@/lib/browser/bfcl-store";
import { counted } from "@/lib/schema/wording";
import { CALLING_NAMES } from "@/lib/session/calling";
import { modelOf } from "@/lib/session/connection";
import type { ModelSetup } from "@/lib/trials/bfcl/session";
import { scoreWords, summarise } from "@/lib/trials/bfcl/summary";
import { Badge } from "../../ui/badge";
import { Notice } from "../../ui/notice";

export function setupWords({ connection, settings }: ModelSetup): string {
  const name = connection.kind === "simulated" ? "the simulated model" : modelOf(connection);
  return settings.calling ? `${name} (${CALLING_NAMES[settings.calling].toLowerCase()})` : name;
}

export function ScoreSummary(): ReactNode {
  const results = useBfcl((state) => state.results);
  const model = useBfcl((state) => state.model);
  const { total, categories, rules } = summarise(results.values());
  if (!model || total.runs === 0) return null;
  const unscored = results.size - total.runs;
  return (
    <section aria-label="Score" className="space-y-2 text-sm tabular-nums">
      <p className="wrap-anywhere">
        <span className="font-semibold">Passed {scoreWords(total)}</span> on {setupWords(model)}.
        {unscored > 0 && ` That leaves out ${counted(unscored, "case")} that got no answer.`}
      </p>
      {categories.length > 1 && (
        <ul className="grid gap-x-4 text-muted text-xs/5 sm:grid-cols-2">
          {categories.map(([name, tally]) => (
            <li key={name}>
              <span className="font-mono text-ink">{name}</span> {scoreWords(tally)}
            </li>
          ))}
        </ul>
      )}
      {rules.length > 0 && (
        <p className="flex flex-wrap gap-1">
          {rules.map(([words, count]) => (
            <Badge key={words}>
              {words}: {count}
            </Badge>
          ))}
        </p>
      )}
      {model.connection.kind === "simulated" && (
        <Notice tone="warn">The simulated model tells nothing about real ones.</Notice>
      )}
    </section>
  );
}
