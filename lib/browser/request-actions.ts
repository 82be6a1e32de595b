import { create } from "zustand";
import { land } from "@/lib/import/landing/land";
import type { Landing } from "@/lib/import/landing/landing";
import type { Mended, Source } from "@/lib/import/review";
import { indentJson } from "@/lib/json/indent";
import { sendBody } from "@/lib/loop/call-model";
import type { Problem } from "@/lib/loop/problems";
import { targetOfConnection } from "@/lib/loop/target";
import { isSameEndpoint } from "@/lib/models/compose/history";
import { NotReady } from "@/lib/models/compose/plan";
import type { Fix } from "@/lib/rules/finding";
import { MASK } from "@/lib/session/secrets";
import { addTurn } from "@/lib/session/tree";
import type { Session, StoredPaste } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { start, stopLoop } from "./loop-control";
import { useProblems } from "./problems-store";
import { currentSession, updateSession, useSession } from "./session-store";
import { closeDialog, openDialog, showToast, useView } from "./view-store";
import { reviewer } from "./workers/reviewer";

type BodyDraft = NonNullable<Session["drafts"]["body"]>;

const landingFrom = (source: Source): Promise<Landing> => reviewer.run(source, (api) => api.landingFrom(source));
const pasteSource = ({ text, exchange }: Pick<StoredPaste, "text" | "exchange">): Source => ({
  kind: "paste",
  text,
  exchange,
});

/** An endpoint that a paste brings is shown before anything is sent to it. */
function show(session: Session): void {
  const { connection } = session;
  const isNew = connection.kind === "endpoint" && !isSameEndpoint(connection, currentSession().connection);
  useSession.setState({ session, ...(isNew && { unconfirmedUrl: connection.baseUrl }) });
  useView.setState({ pointedAt: undefined });
}

/** The set-up is not part of a branch, so what a request replaces of it is offered back. */
function showWithUndo(session: Session, message: string): void {
  const { head, tools, system, settings, connection, baseRequest } = currentSession();
  const { unconfirmedUrl } = useSession.getState();
  show(session);
  showToast(message, async () => {
    await stopLoop();
    useSession.setState({
      session: { ...currentSession(), head, tools, system, settings, connection, baseRequest },
      unconfirmedUrl,
    });
  });
}

const setupOf = ({ tools, system, settings, connection }: Session): string =>
  JSON.stringify([tools, system, settings, connection]);

function showForSending(session: Session): void {
  if (setupOf(session) === setupOf(currentSession())) show(session);
  else showWithUndo(session, "The tools and settings now follow this request.");
}

/** Opens one of a paste's exchanges, with the set-up that it has there. */
export async function openExchange(paste: Pick<StoredPaste, "text" | "exchange">): Promise<void> {
  try {
    const landing = await landingFrom(pasteSource(paste));
    showWithUndo(land(currentSession(), landing, { paste }), "The tools and settings now follow the paste.");
  } catch (error) {
    showToast((error as Error).message);
  }
}

export function sendAsPasted({ text, exchange }: StoredPaste): void {
  start(async (host) => {
    const paste = { text, exchange, withoutResponse: true } as const;
    const landing = await landingFrom({ kind: "paste", ...paste });
    showForSending(land(currentSession(), landing, { paste }));
    const body = landing.request?.body ?? "";
    const why = body.includes(MASK)
      ? `The body is as it was imported, with ${MASK} where a credential was masked on the way in.`
      : "The body is exactly as it was imported.";
    return sendBody(host, body, why);
  });
}

export function setBodyDraft(body: BodyDraft | undefined): void {
  updateSession(({ drafts: { body: _, ...drafts }, ...session }) => ({
    ...session,
    drafts: body ? { ...drafts, body } : drafts,
  }));
}

/** An edit that is under way for the same place is taken up again. */
export function editBody(draft: BodyDraft): void {
  const open = currentSession().drafts.body;
  if (open?.parent !== draft.parent || open.wire !== draft.wire) {
    setBodyDraft({ ...draft, text: draft.text.includes("\n") ? draft.text : indentJson(draft.text) });
    if (open) showToast("This replaced another request that you were editing.", () => setBodyDraft(open));
  }
  openDialog("body");
}

export async function editPastedBody(paste: StoredPaste): Promise<void> {
  const { request, wire } = await landingFrom(pasteSource(paste));
  if (request) editBody({ parent: paste.leaf, wire, text: request.body });
}

/** The conversation on screen becomes the one in the body, so that the answer stands under what it answers. */
export function sendEditedBody({ parent, wire, text }: BodyDraft): void {
  closeDialog();
  start(async (host) => {
    const session = { ...currentSession(), head: parent };
    if (session.connection.wire !== wire)
      throw new NotReady(`This body is in the format ${WIRE_NAMES[wire]}. Choose that first.`, "model");
    const isStreamed = wire === "gemini" ? session.settings.stream : undefined;
    const source = { kind: "body", text, wire, target: targetOfConnection(session.connection), isStreamed } as const;
    const landing = await landingFrom(source).catch(() => undefined);
    // A body that cannot be read as a conversation is a branch of its own.
    showForSending(
      landing ? land(session, landing, { isEdit: true }) : addTurn(session, null, { kind: "user", role: "body", text }),
    );
    const before = currentSession().turns.length;
    const outcome = await sendBody(host, text, "The body was edited by hand, and sent exactly so.");
    if (currentSession().turns.length > before) setBodyDraft(undefined);
    return outcome;
  });
}

export const useFix = create<{ shown?: { fix: Fix; source: Source } }>(() => ({}));

export function previewFix({ fix }: Problem): void {
  const { source } = useProblems.getState();
  if (!fix || !source) return;
  useFix.setState({ shown: { fix, source } });
  openDialog("fix");
}

export function applyFix(source: Source, { after, isOwnText, landing }: Mended): void {
  const session = currentSession();
  const paste =
    source.kind === "paste" && isOwnText
      ? { text: after, exchange: source.exchange, withoutResponse: true as const }
      : undefined;
  // A review of the branch's history holds nothing of the set-up.
  const fixed = land(session, landing, { paste, isEdit: true, forks: true, keepsSetup: source.kind === "body" });
  closeDialog();
  showWithUndo(fixed, "The fix is on a new branch.");
}

// A mark counts in one branch's paste.
useSession.subscribe(({ session }, before) => {
  if (session.head !== before.session.head && useView.getState().pasteMark) useView.setState({ pasteMark: undefined });
});
