import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { setDrafts } from "@/lib/browser/repeat-actions";
import { useSession } from "@/lib/browser/session-store";
import type { FullSetup } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { type Change, strictnessOf, toolChange } from "@/lib/trials/repeat/change";
import { differences } from "@/lib/trials/repeat/differences";
import type { Plan } from "@/lib/trials/repeat/plan";
import { MOST_SERIES } from "@/lib/trials/repeat/run";
import { presentSetup, type RepeatableTurn } from "@/lib/trials/repeat/setup";
import { callsOf } from "@/lib/wire/reading";
import { toolLabel } from "@/lib/wire/tool-definition";
import { readingOf } from "@/lib/wire/turn-reading";
import { Button, IconButton } from "../../ui/button";
import { Menu } from "../../ui/menu";
import { Notice, Sentence } from "../../ui/notice";
import { ChangeFields } from "./change-fields";
import { seriesName } from "./words";

interface VariantDraftsProps {
  turnId: number;
  baseline: FullSetup;
  changes: Change[];
  /** How many series stand before these, the baseline included. */
  earlier: number;
  plan?: Plan;
}

const TITLES: Record<Change["kind"], string> = {
  model: "Another model or endpoint",
  description: "A tool's description",
  definition: "A tool's schema",
  strict: "Strictness",
  calling: "The way of calling",
  present: "The session as it is now",
};

/** Each kind of change that applies, as it starts out. The tool is the one that the turn called. */
function offeredChanges(session: Session, turnId: number, baseline: FullSetup): Change[] {
  const { connection, definitions, settings } = baseline;
  const [call] = callsOf(readingOf(session.turns[turnId] as RepeatableTurn));
  const tool = Math.max(0, definitions.map(toolLabel).indexOf(call?.name ?? ""));
  const onTools: Change[] = [
    toolChange("description", baseline, tool),
    toolChange("definition", baseline, tool),
    { kind: "strict", isStrict: !definitions.every(strictnessOf) },
    { kind: "calling", calling: settings.calling ? undefined : "prompted" },
  ];
  const hasDrifted = differences(baseline, presentSetup(session)).length > 0;
  return [
    { kind: "model", connection },
    ...(definitions.length > 0 ? onTools : []),
    ...(hasDrifted ? [{ kind: "present" as const }] : []),
  ];
}

export function VariantDrafts({ turnId, baseline, changes, earlier, plan }: VariantDraftsProps): ReactNode {
  const session = useSession((state) => state.session);
  const items = offeredChanges(session, turnId, baseline).map((change) => ({
    label: TITLES[change.kind],
    onChoose: () => setDrafts(turnId, [...changes, change]),
  }));
  return (
    <>
      {changes.map((change, position) => {
        const name = seriesName(earlier + position);
        const problem = plan?.problems[position];
        return (
          <fieldset key={name} aria-label={name} className="min-w-0 space-y-2 rounded-lg border p-3">
            <div className="flex items-center gap-2 text-sm">
              <span className="whitespace-nowrap font-semibold">{name}</span>
              <span className="mr-auto text-muted">{TITLES[change.kind]}</span>
              <IconButton
                icon={X}
                label={`Remove ${name}`}
                onClick={() => setDrafts(turnId, changes.toSpliced(position, 1))}
              />
            </div>
            <ChangeFields
              baseline={baseline}
              change={change}
              onChange={(edited) => setDrafts(turnId, changes.with(position, edited))}
            />
            {problem && (
              <p className="wrap-anywhere text-warn text-xs">
                <Sentence>{problem}</Sentence>
              </p>
            )}
          </fieldset>
        );
      })}
      {changes.length > 0 && plan?.baseline.isComposable === false && (
        <Notice tone="warn">
          The baseline's body is not quite what Toolfiddle would compose, so a variant differs from it in more than your
          change. Open a run of each, and compare their requests.
        </Notice>
      )}
      {earlier + changes.length < MOST_SERIES && (
        <Menu items={items}>
          <Button>
            <Plus aria-hidden size={14} />
            Add a variant
          </Button>
        </Menu>
      )}
    </>
  );
}
