import { hasSameRequest, upcomingRequest } from "@/lib/context/next-request";
import type { Session } from "@/lib/session/types";
import { useContextTax } from "./context-store";
import { useLoop } from "./loop-control";
import { readAhead } from "./read-ahead";
import { useSession } from "./session-store";
import { estimateDefinitions } from "./tool-tokens";
import { contextWorker } from "./workers/context-client";

const AFTER_TYPING_MS = 300;

/** Keeps the estimates up to date, whenever the loop is not moving. */
export function watchContext(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // One at a time, so that a large request does not queue up behind its own earlier states.
  let running = Promise.resolve();
  const updateAfter = (delayMs: number): void => {
    clearTimeout(timer);
    const asked = setTimeout(() => {
      running = running.then(() => (timer === asked ? update() : undefined));
    }, delayMs);
    timer = asked;
  };
  const unsubscribes = [
    useLoop.subscribe(({ busy }, before) => before.busy && !busy && updateAfter(AFTER_TYPING_MS)),
    useSession.subscribe(({ session, opened }, before) => {
      if (opened !== before.opened) useContextTax.setState({}, true);
      if (opened !== before.opened || !hasSameRequest(session, before.session)) updateAfter(AFTER_TYPING_MS);
    }),
  ];
  updateAfter(0);
  return () => {
    clearTimeout(timer);
    for (const unsubscribe of unsubscribes) unsubscribe();
  };
}

async function update(): Promise<void> {
  // The next estimate waits for the loop, and the last one's problem may have been mended since.
  if (useLoop.getState().busy) return useContextTax.setState({ problem: undefined });
  const { session, opened } = useSession.getState();
  const publish: typeof useContextTax.setState = (state) => {
    if (useSession.getState().opened === opened) useContextTax.setState(state);
  };
  try {
    publish({ toolTokens: await toolTokensOf(session) });
    await readAhead(session);
    const { plan, awaitsResults } = upcomingRequest(session);
    const estimate = await contextWorker.call((api) => api.estimatePlan(plan));
    publish({ next: { estimate, awaitsResults }, problem: undefined });
  } catch (error) {
    publish({ next: undefined, problem: (error as Error).message });
  }
}

async function toolTokensOf({ connection, tools }: Session): Promise<Map<number, number>> {
  const definitions = tools.map(({ definition }) => definition);
  const tokens = await estimateDefinitions(connection, definitions);
  return new Map(tools.map(({ id }, position) => [id, tokens[position] as number]));
}
