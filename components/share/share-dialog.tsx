import { type ReactNode, useEffect, useState } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import { exportShared } from "@/lib/browser/transfer";
import { allSecretValues } from "@/lib/browser/vault";
import { showToast, useView } from "@/lib/browser/view-store";
import { shareWorker } from "@/lib/browser/workers/clients";
import type { Suspect } from "@/lib/export/redact";
import type { SharedLink, ShareOptions } from "@/lib/export/share";
import { tourStops } from "@/lib/lessons/tour";
import { counted, formatCount } from "@/lib/schema/wording";
import { branchTo } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { Checkbox } from "../ui/field";
import { Notice } from "../ui/notice";
import { OpensOn } from "./opens-on";
import { PublicAddress, useShareAddress } from "./share-address";
import { ShareContents } from "./share-contents";

/** Many chat apps, mail clients and issue trackers cut a longer link. */
const LONG_LINK = 8000;
/** Chromium opens nothing longer. */
const LONGEST_OPENABLE = 2_000_000;
const MOST_SUSPECTS = 4;

type Choices = Omit<ShareOptions, "keys">;

export function ShareDialog(): ReactNode {
  const session = useSession((state) => state.session);
  const busy = useLoop((loop) => loop.busy);
  const [choices, setChoices] = useState<Choices>({
    opensOn: useView.getState().dialogTurn ?? startOfTour(session),
    allBranches: false,
    rawFrames: true,
    redactSuspects: true,
  });
  const choose = (change: Partial<Choices>): void => setChoices({ ...choices, ...change });
  const shareAddress = useShareAddress();
  const { shared, isStale } = useSharedLink(session, choices, shareAddress.address);
  const otherTurns = session.turns.length - branchTo(session.turns, session.head).length;
  const made = shared instanceof Error ? undefined : shared;

  const saveFile = (): void => void exportShared(session, choices).catch((error: Error) => showToast(error.message));
  return (
    <Dialog
      title="Share this session"
      description="The session is inside the link. Nothing is uploaded, and it opens with no key."
      footer={<Button onClick={saveFile}>Download as a file</Button>}
    >
      {shared instanceof Error ? (
        <Notice tone="bad">{shared.message}</Notice>
      ) : (
        <LinkField link={isStale || busy ? undefined : made?.link} />
      )}
      {busy && (
        <Notice tone="warn">A response is still arriving. The link is made when it ends, or when you stop it.</Notice>
      )}
      {made && made.link.length > LONG_LINK && (
        <LongLink
          length={made.link.length}
          onSaveFile={saveFile}
          onShorten={choices.rawFrames ? () => choose({ rawFrames: false }) : undefined}
        />
      )}
      {made?.heldKey && (
        <Notice tone="warn">One of your keys or header values appears in the text, and is masked there.</Notice>
      )}
      {made && made.suspects.length > 0 && (
        <Notice tone="warn" className="space-y-1.5">
          <Suspects suspects={made.suspects} />
          <Checkbox checked={choices.redactSuspects} onChange={(redactSuspects) => choose({ redactSuspects })}>
            <span className="font-medium">Redact what looks secret</span>
          </Checkbox>
        </Notice>
      )}
      {made && <ShareContents session={session} counts={made.counts} />}
      <div className="space-y-1.5">
        <Checkbox checked={choices.rawFrames} onChange={(rawFrames) => choose({ rawFrames })}>
          Include the raw frames
        </Checkbox>
        {session.series && (
          <Checkbox checked={!choices.omitsRepeats} onChange={(isWanted) => choose({ omitsRepeats: !isWanted })}>
            Include the repeats
          </Checkbox>
        )}
        {otherTurns > 0 && (
          <Checkbox checked={choices.allBranches} onChange={(allBranches) => choose({ allBranches })}>
            Include the other branches ({counted(otherTurns, "more turn")})
          </Checkbox>
        )}
      </div>
      <OpensOn session={session} turnId={choices.opensOn} onChange={(opensOn) => choose({ opensOn })} />
      <PublicAddress {...shareAddress} />
    </Dialog>
  );
}

function startOfTour({ notes, turns, head }: Session): number | undefined {
  const onBranch = new Set(branchTo(turns, head).map(({ id }) => id));
  return tourStops(notes).find(({ turn }) => onBranch.has(turn))?.turn;
}

function useSharedLink(
  session: Session,
  choices: Choices,
  address: string,
): { shared?: SharedLink | Error; isStale: boolean } {
  const [made, setMade] = useState<{ from: unknown[]; shared: SharedLink | Error }>();
  useEffect(() => {
    let isCurrent = true;
    shareWorker
      .call((api) => api.shareLink(session, { ...choices, keys: allSecretValues() }, address))
      .catch((error: Error) => error)
      .then((shared) => isCurrent && setMade({ from: [session, choices, address], shared }));
    return () => {
      isCurrent = false;
    };
  }, [session, choices, address]);
  const isStale = [session, choices, address].some((input, position) => input !== made?.from[position]);
  return { shared: made?.shared, isStale };
}

function LinkField({ link }: { link: string | undefined }): ReactNode {
  if (link === undefined) {
    return (
      <p role="status" className="h-13 pt-1.5 text-muted text-sm">
        Making the link…
      </p>
    );
  }
  return (
    <div className="h-13 space-y-1">
      <div className="flex gap-2">
        <input
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
          className="control h-8 font-mono"
        />
        <CopyButton label="Copy" text={() => link} isProminent />
      </div>
      <p className="text-muted text-xs">{counted(link.length, "character")}</p>
    </div>
  );
}

function LongLink({
  length,
  onSaveFile,
  onShorten,
}: {
  length: number;
  onSaveFile(): void;
  onShorten?(): void;
}): ReactNode {
  const risk =
    length > LONGEST_OPENABLE
      ? "Browsers do not open one this long, though Import reads it."
      : "Chat apps and mail may cut it.";
  return (
    <Notice tone="warn" className="space-y-2">
      <p>
        This link is very long, at {formatCount(length)} characters. {risk}
      </p>
      <div className="flex flex-wrap gap-2 text-ink">
        <Button onClick={onSaveFile}>Use a file instead</Button>
        {onShorten && <Button onClick={onShorten}>Shorten it: leave out the raw frames</Button>}
      </div>
    </Notice>
  );
}

function Suspects({ suspects }: { suspects: Suspect[] }): ReactNode {
  return (
    <ul>
      {suspects.slice(0, MOST_SUSPECTS).map(({ value, place }) => (
        <li key={value}>
          <span className="font-mono text-xs">{value.slice(0, 6)}…</span> in {place} looks like a secret.
        </li>
      ))}
      {suspects.length > MOST_SUSPECTS && <li>So do {suspects.length - MOST_SUSPECTS} more.</li>}
    </ul>
  );
}
