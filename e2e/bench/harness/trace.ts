export const TRACE_CATEGORIES = ["disabled-by-default-devtools.timeline", "blink.user_timing"];

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds, as is `dur`. */
  ts: number;
  dur?: number;
  args?: { name?: string };
}

export interface Task {
  startMs: number;
  durationMs: number;
}

/** What a page did in a Chromium trace. */
export interface PageTrace {
  /** When the page set the mark. */
  markMs: number;
  mainTasks: Task[];
  workerTasks: Task[];
}

/** The page is known by a `performance.mark` that it set, since a trace covers the whole browser. */
export function readTrace(json: string, markName: string): PageTrace {
  const events: TraceEvent[] = JSON.parse(json).traceEvents;
  const mark = events.find(({ name }) => name === markName);
  if (!mark) throw new Error(`The trace has no mark "${markName}". Its buffer may have filled up.`);
  const inProcess = events.filter(({ pid }) => pid === mark.pid);
  const workers = inProcess.filter(
    ({ name, args }) => name === "thread_name" && args?.name?.includes("DedicatedWorker"),
  );
  return {
    markMs: mark.ts / 1000,
    mainTasks: tasksOn(mark.tid, inProcess),
    workerTasks: workers.flatMap(({ tid }) => tasksOn(tid, inProcess)),
  };
}

function tasksOn(thread: number, events: TraceEvent[]): Task[] {
  return events
    .filter(({ name, tid }) => name === "RunTask" && tid === thread)
    .map(({ ts, dur = 0 }) => ({ startMs: ts / 1000, durationMs: dur / 1000 }));
}
