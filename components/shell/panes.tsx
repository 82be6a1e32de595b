import clsx from "clsx";
import { lazy, type ReactNode } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import { type Pane, useView } from "@/lib/browser/view-store";
import { ConversationPane } from "../conversation/conversation-pane";
import { CrashGuard } from "../ui/crash-guard";
import { Later } from "../ui/later";
import { PaneDivider } from "./pane-divider";

export const PANE_NAMES: Record<Pane, string> = { tools: "Tools", conversation: "Conversation", wire: "Wire" };

// These are in the HTML from the start. Their code follows that of Send, which is what a visitor presses first.
const ToolsPane = lazy(() => import("../tools/tools-pane"));
const WirePane = lazy(() => import("../wire/wire-pane"));

const COLUMNS =
  "wide:grid-cols-[minmax(12rem,var(--left,26%))_auto_minmax(22rem,1fr)_auto_minmax(12rem,var(--right,34%))]";

/** The conversation stays laid out, because its list would measure every turn as empty and lose its place. */
const OUT_OF_SIGHT: Record<Pane, string> = {
  tools: "max-wide:hidden",
  conversation: "max-wide:invisible",
  wire: "max-wide:hidden",
};

export function Panes(): ReactNode {
  return (
    <main data-session-content className="flex min-h-0 flex-1 flex-col">
      <PaneSwitch />
      <div className={clsx("grid min-h-0 flex-1 grid-cols-1 grid-rows-1", COLUMNS)}>
        <Region pane="tools">
          <Later>
            <ToolsPane />
          </Later>
        </Region>
        <PaneDivider label="Resize Tools" side="left" initialWidth={26} />
        <Region pane="conversation">
          <ConversationPane />
        </Region>
        <PaneDivider label="Resize Wire" side="right" initialWidth={34} />
        <Region pane="wire">
          <Later>
            <WirePane />
          </Later>
        </Region>
      </div>
    </main>
  );
}

function Region({ pane, children }: { pane: Pane; children: ReactNode }): ReactNode {
  const isChosen = useView((view) => view.pane === pane);
  const opened = useSession((state) => state.opened);
  const isBusy = useLoop(({ busy }) => pane === "conversation" && busy);
  return (
    <section
      aria-label={PANE_NAMES[pane]}
      aria-busy={isBusy}
      className={clsx(
        "flex flex-col overflow-hidden max-wide:col-start-1 max-wide:row-start-1",
        !isChosen && OUT_OF_SIGHT[pane],
        pane === "wire" && "bg-sunken",
      )}
    >
      <CrashGuard showing={opened}>{children}</CrashGuard>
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
