import { proxy } from "comlink";
import { asArray, asObject, tryParse } from "@/lib/json/value";
import type { CallOutcome, RealCall } from "@/lib/loop/mcp/types";
import type { McpMessage } from "@/lib/session/types";
import { type Attempt, REJOIN_NAME, type ServerState, useMcp } from "./mcp-store";
import { targetOf } from "./mcp-targets";
import { currentSession, useSession } from "./session-store";
import { openDialog } from "./view-store";
import { readStored, writeStored } from "./web-storage";
import { WorkerConnection } from "./workers/connection";
import type { McpApi } from "./workers/mcp.worker";

const worker = new WorkerConnection<McpApi>(
  () => new Worker(new URL("./workers/mcp.worker.ts", import.meta.url), { type: "module" }),
);

function setServer(label: string, state: ServerState | undefined): void {
  const servers = new Map(useMcp.getState().servers);
  if (state) servers.set(label, state);
  else servers.delete(label);
  useMcp.setState({ servers });
  const labels = [...servers].filter(([, { problem }]) => !problem).map(([connected]) => connected);
  writeStored(
    "tab",
    REJOIN_NAME,
    labels.length > 0 ? JSON.stringify({ id: useSession.getState().id, labels }) : undefined,
  );
}

/** Collects messages in one list, and tells of new ones at most once per animation frame. */
function collector(messages: McpMessage[], onGrowth: () => void): (message: McpMessage) => void {
  let frame = 0;
  return proxy((message: McpMessage) => {
    messages.push(message);
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(onGrowth);
  });
}

export async function connectServer(label: string): Promise<void> {
  const messages: McpMessage[] = [];
  // A later connection, or a disconnection, takes this one's place.
  const update = (change: Partial<ServerState>): void => {
    const state = useMcp.getState().servers.get(label);
    if (state?.messages === messages) setServer(label, { ...state, ...change });
  };
  setServer(label, { messages });
  try {
    const onMessage = collector(messages, () => update({}));
    const target = targetOf(label);
    update({ listing: await worker.call((api) => api.open(label, target, onMessage)) });
  } catch (error) {
    update({ problem: (error as Error).message });
  }
}

export function disconnectServer(label: string): void {
  setServer(label, undefined);
  // A worker that has failed holds no connection.
  worker.call((api) => api.close(label)).catch(() => {});
}

export async function callServer(call: RealCall, signal: AbortSignal): Promise<CallOutcome> {
  const { server } = call.origin;
  const messages: McpMessage[] = [];
  const update = (change: Partial<Attempt>): void =>
    useMcp.setState(({ attempt }) => (attempt?.messages === messages ? { attempt: { ...attempt, ...change } } : {}));
  const stop = (): unknown => worker.call((api) => api.stop(server));
  if (signal.aborted) return { kind: "failed", message: "It was stopped before it was called." };
  useMcp.setState({ attempt: { ...call, messages, isRunning: true }, shown: undefined });
  signal.addEventListener("abort", stop);
  const onMessage = collector(messages, () => update({}));
  const outcome = await worker
    .call<CallOutcome>((api) => api.call(call, onMessage))
    .catch(({ message }: Error): CallOutcome => ({ kind: "failed", message }));
  signal.removeEventListener("abort", stop);
  if (outcome.kind === "result") useMcp.setState({ attempt: undefined });
  else update({ isRunning: false });
  const state = useMcp.getState().servers.get(server);
  if (state && outcome.kind === "failed" && outcome.isLost)
    setServer(server, { messages: state.messages, problem: outcome.message });
  return outcome;
}

/** Connects the servers on the command line, and offers the tools of those that the session does not use yet. */
export function joinLaunched(labels: string[]): void {
  const used = new Set(currentSession().tools.map(({ mcp }) => mcp?.server));
  if (!labels.some((label) => used.has(label))) openDialog("mcp");
  for (const label of labels) void connectServer(label);
}

/** After a reload, connects what this tab had connected for this session. */
export function rejoin(): void {
  const { id, labels } = asObject(tryParse(readStored("tab", REJOIN_NAME) ?? ""));
  if (id !== useSession.getState().id) return;
  const { servers } = useMcp.getState();
  for (const label of asArray(labels).map(String)) if (!servers.has(label)) void connectServer(label);
}

// Another session may have come in a link, so it inherits no connection and no leave to call.
useSession.subscribe(({ opened }, before) => {
  if (opened === before.opened) return;
  for (const label of useMcp.getState().servers.keys()) disconnectServer(label);
  useMcp.setState({ trusted: new Set(), attempt: undefined, shown: undefined });
});
