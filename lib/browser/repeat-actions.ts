import type { Connection, Run, Series } from "@/lib/session/types";
import type { Wait } from "@/lib/trials/patient";
import type { Change } from "@/lib/trials/repeat/change";
import { withoutSeries, withRunOpened, withRuns, withVariantAdopted } from "@/lib/trials/repeat/edits";
import { type Order, type RepeatEvents, runRepeat } from "@/lib/trials/repeat/run";
import { fullSetup, type RepeatableTurn } from "@/lib/trials/repeat/setup";
import { confirmEndpoint, trustEndpoint } from "./endpoint-consent";
import { start, stopLoop } from "./loop-control";
import { type RepeatProgress, useRepeat } from "./repeat-store";
import { currentSession, updateSession, useSession } from "./session-store";
import { showTurn } from "./show-turn";
import { closeDialog, showToast, useView } from "./view-store";

/** Each change of the session is drawn and saved, so runs that end close together go in as one. */
const GATHER_MS = 250;

/** A turn or a variant can name any address, so only the session's own, once trusted, needs no asking. */
export function needsConsent(connection: Connection): boolean {
  if (connection.kind !== "endpoint" || useRepeat.getState().allowedUrls.includes(connection.baseUrl)) return false;
  const { session, unconfirmedUrl } = useSession.getState();
  const presentUrl = session.connection.kind === "endpoint" ? session.connection.baseUrl : undefined;
  return connection.baseUrl !== presentUrl || connection.baseUrl === unconfirmedUrl;
}

export function allowUrls(urls: string[]): void {
  useRepeat.setState(({ allowedUrls }) => ({ allowedUrls: [...allowedUrls, ...urls] }));
  if (urls.some((url) => url === useSession.getState().unconfirmedUrl)) trustEndpoint();
}

export function setDrafts(turnId: number, changes: Change[]): void {
  useRepeat.setState(({ drafts }) => ({ drafts: { ...drafts, [turnId]: changes } }));
}

function setProgress(change: (progress: RepeatProgress) => Partial<RepeatProgress>): void {
  useRepeat.setState(({ progress }) => ({ progress: progress && { ...progress, ...change(progress) } }));
}

function showWait(wait: Wait): void {
  setProgress(() => ({ wait }));
  setTimeout(() => setProgress((now) => (now.wait === wait ? { wait: undefined } : {})), wait.ms);
}

/** It is a move of the loop, so Stop ends it, and so does leaving the session. `onRefusal` gets why nothing was sent. */
export function startRepeat(
  turn: RepeatableTurn,
  orders: Order[],
  concurrency: number,
  onRefusal: (message: string) => void,
): void {
  const confirm = async (connection: Connection): Promise<boolean> =>
    connection.kind === "endpoint" ? !needsConsent(connection) : confirmEndpoint(connection);
  start(async (host) => {
    const total = orders.reduce((sum, { count }) => sum + count, 0);
    useRepeat.setState({ progress: { turn: turn.id, done: 0, total }, givenUp: {} });
    const gathered: Run[] = [];
    const flush = (): void => {
      const runs = gathered.splice(0);
      if (runs.length === 0) return;
      updateSession((session) => withRuns(session, runs));
      setProgress(({ done }) => ({ done: done + runs.length }));
    };
    const events: RepeatEvents = {
      onBegin: () => setDrafts(turn.id, []),
      onRun: (run) => gathered.push(run),
      onWait: showWait,
      onGiveUp: ({ id }, cause) => useRepeat.setState(({ givenUp }) => ({ givenUp: { ...givenUp, [id]: cause } })),
    };
    const timer = setInterval(flush, GATHER_MS);
    await runRepeat({ ...host, confirm }, turn, orders, concurrency, events).catch(({ message }) => onRefusal(message));
    clearInterval(timer);
    flush();
    useRepeat.setState({ progress: undefined });
    return undefined;
  });
}

export function openRun(run: Run): void {
  updateSession((session) => withRunOpened(session, run));
  closeDialog();
  const opened = currentSession().runs?.find(({ exchange }) => exchange === run.exchange)?.openedAs;
  if (opened !== undefined) showTurn(opened);
  useView.setState({ wireTab: "response" });
}

export function deleteSeries(series: Series): void {
  updateSession((session) => withoutSeries(session, series));
  useRepeat.setState({ givenUp: {} });
}

export function adoptVariant(baseline: Series, variant: Series): void {
  const { session, unconfirmedUrl } = useSession.getState();
  const { texts, tools, system, settings, connection } = session;
  const adopted = withVariantAdopted(session, fullSetup(texts, baseline.setup), fullSetup(texts, variant.setup));
  const next = adopted.connection;
  const isUnconfirmed = next.kind === "endpoint" && needsConsent(next);
  useSession.setState({ session: adopted, ...(isUnconfirmed && { unconfirmedUrl: next.baseUrl }) });
  closeDialog();
  showToast("The session now has the variant's change.", async () => {
    await stopLoop();
    useSession.setState({ session: { ...currentSession(), tools, system, settings, connection }, unconfirmedUrl });
  });
}
