import clsx from "clsx";
import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useLoop } from "@/lib/browser/loop-control";
import { type Pane, useView } from "@/lib/browser/view-store";
import { ConversationPane } from "../conversation/conversation-pane";
import { ToolsPane } from "../tools/tools-pane";
import { CrashGuard } from "../ui/crash-guard";
import { WirePane } from "../wire/wire-pane";

const PANE_NAMES: Record<Pane, string> = { tools: "Tools", conversation: "Conversation", wire: "Wire" };

/** On a narrow screen the chosen pane fills the group. It is done in CSS, so that the first paint is right. */
const ONE_AT_A_TIME = "max-wide:*:hidden! max-wide:*:has-data-chosen:flex! max-wide:*:has-data-chosen:grow!";
const SEPARATOR = "w-px bg-line outline-none hover:bg-accent focus-visible:bg-accent data-[separator=active]:bg-accent";

export function Panes(): ReactNode {
  return (
    <main data-session-content className="flex min-h-0 flex-1 flex-col">
      <PaneSwitch />
      <Group className={clsx("min-h-0 flex-1", ONE_AT_A_TIME)}>
        <Panel id="tools" defaultSize="26%" minSize="15%">
          <Region pane="tools">
            <ToolsPane />
          </Region>
        </Panel>
        <Separator aria-label="Resize Tools" className={SEPARATOR} />
        <Panel id="conversation" defaultSize="40%" minSize="25%">
          <Region pane="conversation">
            <ConversationPane />
          </Region>
        </Panel>
        <Separator aria-label="Resize Wire" className={SEPARATOR} />
        <Panel id="wire" defaultSize="34%" minSize="15%">
          <Region pane="wire">
            <WirePane />
          </Region>
        </Panel>
      </Group>
    </main>
  );
}

function Region({ pane, children }: { pane: Pane; children: ReactNode }): ReactNode {
  const isChosen = useView((view) => view.pane === pane);
  const isBusy = useLoop(({ busy }) => pane === "conversation" && busy);
  return (
    <section
      aria-label={PANE_NAMES[pane]}
      aria-busy={isBusy}
      data-chosen={isChosen || undefined}
      className={clsx("flex h-full flex-col overflow-hidden", pane === "wire" && "bg-sunken")}
    >
      <CrashGuard>{children}</CrashGuard>
    </section>
  );
}

function PaneSwitch(): ReactNode {
  const chosen = useView((view) => view.pane);
  return (
    <nav aria-label="Panes" className="flex wide:hidden shrink-0 border-b">
      {Object.entries(PANE_NAMES).map(([pane, name]) => (
        <button
          key={pane}
          type="button"
          aria-pressed={pane === chosen}
          onClick={() => useView.setState({ pane: pane as Pane })}
          className="-mb-px h-10 flex-1 border-transparent border-b-2 font-medium text-muted text-sm aria-pressed:border-ink aria-pressed:text-ink"
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
