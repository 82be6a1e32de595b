import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { JsonPath } from "@/lib/json/source";
import { targetOfConnection } from "@/lib/loop/target";
import { currentSession, useSession } from "./session-store";
import type { CheckedTool, SessionToolFinding, ToolsCheck } from "./tools-check";
import { openDialog, showToast, useView } from "./view-store";

export type { SessionToolFinding };

interface ToolFindings {
  /** Of the enabled tools. One about the whole list has no `toolId`. */
  findings: SessionToolFinding[];
  /** By id, for every tool. */
  checked: Map<number, CheckedTool>;
  /** The place that a finding has led to, until the editor has shown it. */
  revealed?: { toolId: number; path: JsonPath };
}

export const useToolFindings = create<ToolFindings>(() => ({ findings: [], checked: new Map() }));

export function showToolFinding({ toolId, path = [] }: SessionToolFinding): void {
  if (toolId === undefined) {
    openDialog("providers");
    return;
  }
  useView.setState({ pane: "tools", toolId, toolTab: "definition" });
  useToolFindings.setState({ revealed: { toolId, path } });
}

const AFTER_TYPING_MS = 250;
/** The first screen and the editor go first. */
const AFTER_START_MS = 600;

let watcherCount = 0;
let stopChecking: (() => void) | undefined;

/** Keeps the findings up to date while anyone watches. */
export function watchToolFindings(): () => void {
  if (watcherCount++ === 0) stopChecking = startChecking();
  return () => {
    if (--watcherCount === 0) stopChecking?.();
  };
}

function startChecking(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let toolsCheck: ToolsCheck | undefined;
  const check = async (): Promise<void> => {
    const asked = timer;
    try {
      const { ToolsCheck } = await import("./tools-check");
      const { tools, connection } = currentSession();
      const target = targetOfConnection(connection);
      if (!toolsCheck || !shallow(toolsCheck.target, target)) toolsCheck = new ToolsCheck(target);
      const { checked, ofList } = await toolsCheck.run(tools);
      const ofTools = tools.flatMap(({ id, enabled }) => (enabled ? (checked.get(id)?.findings ?? []) : []));
      if (timer === asked) useToolFindings.setState({ checked, findings: ofList.concat(ofTools) });
    } catch (error) {
      showToast(`The tools could not be checked. ${(error as Error).message}`);
    }
  };
  const checkIn = (milliseconds: number): void => {
    clearTimeout(timer);
    timer = setTimeout(check, milliseconds);
  };
  const unsubscribe = useSession.subscribe(({ session, opened }, before) => {
    if (opened !== before.opened) useToolFindings.setState(useToolFindings.getInitialState(), true);
    const hasChanged = session.tools !== before.session.tools || session.connection !== before.session.connection;
    if (hasChanged || opened !== before.opened) checkIn(AFTER_TYPING_MS);
  });
  checkIn(AFTER_START_MS);
  return () => {
    clearTimeout(timer);
    timer = undefined;
    unsubscribe();
  };
}
