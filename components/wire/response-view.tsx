import { type ReactNode, useMemo } from "react";
import { framesOf, type LiveTurn, useLive } from "@/lib/browser/live-store";
import { indentJson } from "@/lib/json/indent";
import { MASK } from "@/lib/session/secrets";
import type { HeaderList, ModelTurn, StoredResponse } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";
import { counted } from "../ui/quantities";
import { BytesView } from "./bytes-view";
import { CopyableCode } from "./copyable-code";
import { FrameList } from "./frame-list";
import { HeaderLines } from "./header-list";

export const RESPONSE_VIEWS = { frames: "Frames", assembled: "Assembled", bytes: "Bytes" };
export type ResponseViewName = keyof typeof RESPONSE_VIEWS;

const NOTE = "shrink-0 border-b bg-warn-soft px-3.5 py-1.5 text-warn text-xs";
/** More than this is too much to lay out again for every animation frame. */
const MOST_LIVE_CHARACTERS = 100_000;
const MOST_LIVE_FRAMES = 400;

export function ResponseView({ turn, view }: { turn: ModelTurn; view: ResponseViewName }): ReactNode {
  const live = useLive(({ live }) => (live?.turnId === turn.id ? live : undefined));
  const { response } = turn.exchange;
  const headers = live?.status === undefined ? response?.headers : live.headers;
  if (!headers)
    return <p className="p-3.5 text-muted text-sm">{live ? "Waiting for the response…" : "No response arrived."}</p>;
  return (
    <>
      <ResponseHeaders headers={headers} />
      {response?.framesRemoved && (
        <p className={NOTE}>
          The raw frames were left out, to shorten a link or to mask a secret. This is the assembled response.
        </p>
      )}
      {response?.masked && <p className={NOTE}>A secret in this response is masked as {MASK}.</p>}
      {view === "frames" && <Frames live={live} response={response} />}
      {view === "assembled" && (
        <Assembled text={live ? (live.reading?.assembled ?? "") : readingOf(turn).assembled} isLive={Boolean(live)} />
      )}
      {view === "bytes" && <Bytes live={live} response={response} />}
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
  live: LiveTurn | undefined;
  response: StoredResponse | undefined;
}

function Frames({ live, response }: BodyProps): ReactNode {
  const frames = live?.frames ?? (response ? framesOf(response) : []);
  return (
    <FrameList
      frames={frames}
      count={live?.frameCount ?? frames.length}
      times={(live ?? response)?.frameTimes ?? []}
      isLive={Boolean(live)}
    />
  );
}

function Assembled({ text, isLive }: { text: string; isLive: boolean }): ReactNode {
  const waits = isLive && text.length > MOST_LIVE_CHARACTERS;
  const shown = useMemo(() => (waits ? "" : indentJson(text)), [text, waits]);
  if (waits) return <StillArriving />;
  return (
    <CopyableCode label="Assembled response" shown={shown} copyLabel="Copy the assembled response" copied={shown} />
  );
}

function Bytes({ live, response }: BodyProps): ReactNode {
  if (live && live.frameCount > MOST_LIVE_FRAMES) return <StillArriving />;
  return <BytesView text={live ? live.frames.slice(0, live.frameCount).join("") : (response?.body ?? "")} />;
}

function StillArriving(): ReactNode {
  return (
    <p className="p-3.5 text-muted text-sm">
      This response is long, so it shows here once it has ended. Frames follows it live.
    </p>
  );
}
