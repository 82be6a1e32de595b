import { create } from "zustand";
import type { JsonPath } from "@/lib/json/source";
import type { Finding } from "@/lib/rules/finding";
import type { CheckedDefinition } from "@/lib/rules/schema/check-tools";
import type { Target } from "@/lib/rules/target";
import type { Connection, Tool } from "@/lib/session/types";
import { currentSession, useSession } from "./session-store";
import { openDialog, showToast, useView } from "./view-store";
import { toolChecker } from "./workers/mock-checker";

export type SessionToolFinding = Finding & { toolId?: number };

export interface CheckedTool {
  /** The text that was checked, which may have been edited since. */
  definition: string;
  findings: SessionToolFinding[];
}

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
  const check = async (): Promise<void> => {
    const asked = timer;
    const { tools, connection } = currentSession();
    try {
      const found = await findIn(tools, targetOf(connection));
      if (timer === asked) useToolFindings.setState(found);
    } catch (error) {
      showToast(`The tools could not be checked. ${(error as Error).message}`);
    }
  };
  const checkSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(check, AFTER_TYPING_MS);
  };
  const unsubscribe = useSession.subscribe(({ session, opened }, before) => {
    if (opened !== before.opened) useToolFindings.setState(useToolFindings.getInitialState(), true);
    if (session.tools !== before.session.tools || session.connection !== before.session.connection) checkSoon();
  });
  checkSoon();
  return () => {
    clearTimeout(timer);
    timer = undefined;
    unsubscribe();
  };
}

function targetOf(connection: Connection): Target {
  const { wire } = connection;
  return connection.kind === "endpoint" ? { wire, provider: connection.provider, model: connection.model } : { wire };
}

/** Small enough that taking in one answer does not hold up typing. */
const BATCH_SIZE = 250;

type Known = WeakMap<Tool, CheckedTool & Pick<CheckedDefinition, "summary">>;

/** An edit replaces one tool's object, so only that one is sent to be checked again. */
let remembered: { target: string; known: Known } | undefined;

async function checkEach(tools: Tool[], target: Target): Promise<Known> {
  const key = JSON.stringify(target);
  if (remembered?.target !== key) remembered = { target: key, known: new WeakMap() };
  const { known } = remembered;
  const fresh = tools.filter((tool) => !known.has(tool));
  for (let start = 0; start < fresh.length; start += BATCH_SIZE) {
    const batch = fresh.slice(start, start + BATCH_SIZE);
    const answers = await toolChecker.check("definitions", { texts: batch.map((tool) => tool.definition), target });
    for (const [position, { findings, summary }] of answers.entries()) {
      const tool = batch[position] as Tool;
      const withId = findings.map((finding) => ({ ...finding, toolId: tool.id }));
      known.set(tool, { definition: tool.definition, findings: withId, summary });
    }
  }
  return known;
}

async function findIn(tools: Tool[], target: Target): Promise<ToolFindings> {
  const known = await checkEach(tools, target);
  const enabled = tools.filter((tool) => tool.enabled);
  const together = await toolChecker.check("toolList", {
    tools: enabled.map((tool) => known.get(tool)?.summary),
    target,
  });
  const checked = new Map(tools.map((tool) => [tool.id, known.get(tool) as CheckedTool]));
  const ofList: SessionToolFinding[] = [];
  for (const { tool: position, ...finding } of together) {
    const toolId = position === undefined ? undefined : enabled[position]?.id;
    const own = toolId === undefined ? undefined : checked.get(toolId);
    if (toolId === undefined || !own) ofList.push(finding);
    else checked.set(toolId, { ...own, findings: [...own.findings, { ...finding, toolId }] });
  }
  return { checked, findings: ofList.concat(enabled.flatMap(({ id }) => checked.get(id)?.findings ?? [])) };
}
