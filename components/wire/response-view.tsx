import { type ReactNode, useMemo } from "react";
import { type LiveTurn, useLive } from "@/lib/browser/live-store";
import { recordedFrames } from "@/lib/browser/replay-store";
import { indentJson } from "@/lib/json/indent";
import { counted } from "@/lib/schema/wording";
import { MASK } from "@/lib/session/secrets";
import type { HeaderList, ModelTurn } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";
import { onDemand } from "../ui/on-demand";
import { BytesView } from "./bytes-view";
import { CopyableCode } from "./copyable-code";
import { FramesView } from "./frames-view";
import { HeaderLines } from "./header-list";
import { Scrubber } from "./scrubber";
import { useRewoundCount, useRewoundMoment } from "./turn-state";

const TokensView = onDemand(async () => (await import("./tokens-view")).TokensView);
const SdkView = onDemand(async () => (await import("./sdk-view")).SdkView);

const NOTE = "shrink-0 border-b bg-warn-soft px-3.5 py-1.5 text-warn text-xs";
/** More than this is too much to lay out again for every animation frame. */
const MOST_LIVE_CHARACTERS = 100_000;
const MOST_LIVE_FRAMES = 400;

export function ResponseView({
  turn,
  view,
}: {
  turn: ModelTurn;
  view: "frames" | "tokens" | "assembled" | "bytes" | "sdk";
}): ReactNode {
  const live = useLive(({ live }) => (live?.turnId === turn.id ? live : undefined));
  const { response } = turn.exchange;
  const headers = live?.status === undefined ? response?.headers : live.headers;
  const waiting =
    turn.setup.connection.kind === "browser" ? "The model is reading the prompt…" : "Waiting for the response…";
  if (!headers) return <p className="p-3.5 text-muted text-sm">{live ? waiting : "No response arrived."}</p>;
  return (
    <>
      {!turn.exchange.imported && <ResponseHeaders headers={headers} />}
      {response?.framesRemoved && (
        <p className={NOTE}>
          The raw frames were left out, to shorten a link or to mask a secret. This is the assembled response.
        </p>
      )}
      {response?.masked && <p className={NOTE}>A secret in this response is masked as {MASK}.</p>}
      {!live && view !== "sdk" && recordedFrames(turn).length > 1 && <Scrubber turn={turn} />}
      {view === "frames" && <FramesView turn={turn} live={live} />}
      {view === "tokens" && <TokensView turn={turn} live={live} />}
      {view === "assembled" && <Assembled turn={turn} live={live} />}
      {view === "sdk" &&
        (live ? (
          <p className="p-3.5 text-muted text-sm">The AI SDK reads it once it has ended.</p>
        ) : (
          <SdkView turn={turn} />
        ))}
      {view === "bytes" && <Bytes turn={turn} live={live} />}
    </>
  );
}

function ResponseHeaders({ headers }: { headers: HeaderList }): ReactNode {
  return (
    <details className="max-h-[40%] shrink-0 overflow-y-auto border-b px-3.5 py-1.5">
      <summary className="w-fit text-muted text-xs">{counted(headers.length, "header")}</summary>
      <div className="py-1">
        <HeaderLines headers={headers} />
        <p className="mt-1 text-muted text-xs">
          A browser shows a page only the headers that the server exposes. Values that could identify an account are
          masked.
        </p>
      </div>
    </details>
  );
}

interface BodyProps {
  turn: ModelTurn;
  live: LiveTurn | undefined;
}

function Assembled({ turn, live }: BodyProps): ReactNode {
  const rewound = useRewoundMoment(turn);
  const text = live ? (live.reading?.assembled ?? "") : (rewound?.reading ?? readingOf(turn)).assembled;
  const waits = live && text.length > MOST_LIVE_CHARACTERS;
  const shown = useMemo(() => (waits ? "" : indentJson(text)), [text, waits]);
  if (waits) return <StillArriving />;
  return (
    <CopyableCode label="Assembled response" shown={shown} copyLabel="Copy the assembled response" copied={shown} />
  );
}

function Bytes({ turn, live }: BodyProps): ReactNode {
  const count = useRewoundCount(turn);
  if (live && live.frameCount > MOST_LIVE_FRAMES) return <StillArriving />;
  const arrived = live
    ? live.frames.slice(0, live.frameCount)
    : count !== undefined && recordedFrames(turn).slice(0, count);
  return <BytesView text={arrived ? arrived.join("") : (turn.exchange.response?.body ?? "")} />;
}

function StillArriving(): ReactNode {
  return (
    <p className="p-3.5 text-muted text-sm">
      This response is long, so it shows here once it has ended. Frames follows it live.
    </p>
  );
}
