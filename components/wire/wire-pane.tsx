import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useLive } from "@/lib/browser/live-store";
import { useMcp } from "@/lib/browser/mcp-store";
import { useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { branchTo, pasteOnBranch } from "@/lib/session/tree";
import type { ModelTurn } from "@/lib/session/types";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { onDemand, usePreload } from "../ui/on-demand";
import { Segments } from "../ui/segments";
import { Tabs } from "../ui/tabs";
import type { RequestViewName } from "./request-view";

const TABS = { response: "Response", request: "Request", prompt: "Prompt", code: "Code" };
const RESPONSE_VIEWS = { frames: "Frames", tokens: "Tokens", assembled: "Assembled", bytes: "Bytes", sdk: "AI SDK" };
const REQUEST_VIEWS = { formatted: "Formatted", new: "Only new", exact: "Exact" };

// The first screen has no exchange to show.
const NextRequest = onDemand(async () => (await import("./exchange-views")).NextRequest);
const SentRequest = onDemand(async () => (await import("./exchange-views")).SentRequest);
const PasteView = onDemand(async () => (await import("./exchange-views")).PasteView);
const ResponseView = onDemand(async () => (await import("./exchange-views")).ResponseView);
const TrafficView = onDemand(async () => (await import("../mcp/traffic-view")).TrafficView);
const PromptTab = onDemand(async () => (await import("../prompt/prompt-tab")).PromptTab);
const CodeTab = onDemand(async () => (await import("../code/code-tab")).CodeTab);

export default function WirePane(): ReactNode {
  const turns = useSession(({ session }) => session.turns);
  const head = useSession(({ session }) => session.head);
  const opened = useSession((state) => state.opened);
  const chosen = useView((view) => view.wireTurn);
  const exchanges = useMemo(() => branchTo(turns, head).filter((turn) => turn.kind === "model"), [turns, head]);
  const turn = chosen === "next" ? undefined : (exchanges.find(({ id }) => id === chosen) ?? exchanges.at(-1));
  const chosenTab = useView((view) => view.wireTab);
  const responseView = useView((view) => view.responseView);
  const [requestView, setRequestView] = useState<RequestViewName>("formatted");
  const pastes = useSession(({ session }) => session.pastes);
  const paste = useMemo(() => pasteOnBranch({ pastes, turns, head }), [pastes, turns, head]);
  const exchangeTab = chosen === "next" || chosenTab === "request" ? "request" : "response";
  const hasCalledMcp = useMemo(() => turns.some((earlier) => "mcp" in earlier), [turns]);
  const usesMcp = useMcp(({ servers, attempt }) => servers.size > 0 || attempt !== undefined) || hasCalledMcp;
  const tabs = { ...TABS, ...(usesMcp && { mcp: "MCP" }), ...(paste && { paste: "Pasted" }) };
  const tab = chosenTab !== "response" && chosenTab in tabs ? chosenTab : exchangeTab;
  usePreload(ResponseView);

  const chooseTab = (wireTab: keyof typeof tabs): void => {
    const canShowNext = wireTab === "request" || wireTab === "prompt" || wireTab === "code";
    useView.setState({ wireTab, wireTurn: chosen === "next" && !canShowNext ? undefined : chosen });
  };
  const views =
    tab === "request" ? (
      <Segments label="Request view" options={REQUEST_VIEWS} value={requestView} onChange={setRequestView} />
    ) : (
      <Segments
        label="Response view"
        options={RESPONSE_VIEWS}
        value={responseView}
        onChange={(view) => useView.setState({ responseView: view })}
      />
    );
  return (
    <>
      {tab === "mcp" ? (
        <WireHeader turn={undefined} exchanges={[]} />
      ) : (
        <WireHeader turn={turn} exchanges={exchanges} />
      )}
      <Tabs label="Exchange" tabs={tabs} value={tab} onChange={chooseTab}>
        {tab === exchangeTab && (
          <div className="flex h-9 shrink-0 items-center overflow-x-auto border-b px-2">{views}</div>
        )}
        {tab === "paste" && paste && <PasteView paste={paste} />}
        {tab === "mcp" && <TrafficView />}
        {tab === "prompt" && <PromptTab key={opened} turn={turn} />}
        {tab === "code" && <CodeTab key={opened} turn={turn} />}
        {tab === "request" &&
          (turn ? <SentRequest turn={turn} view={requestView} /> : <NextRequest view={requestView} />)}
        {tab === "response" && turn && <ResponseView key={`${opened}-${turn.id}`} turn={turn} view={responseView} />}
        {tab === "response" && !turn && (
          <div className="space-y-3 p-3.5 text-muted text-sm leading-relaxed">
            <p>
              Nothing has been sent on this branch yet. The response will show here frame by frame, exactly as it
              arrives.
            </p>
            <Button className="text-ink" onClick={() => chooseTab("request")}>
              Preview the request
            </Button>
          </div>
        )}
      </Tabs>
    </>
  );
}

function WireHeader({ turn, exchanges }: { turn: ModelTurn | undefined; exchanges: ModelTurn[] }): ReactNode {
  const position = turn ? exchanges.indexOf(turn) : exchanges.length;
  const show = (target: number): void =>
    useView.setState(({ wireTab }) => ({
      wireTurn: exchanges[target]?.id ?? "next",
      wireTab: wireTab === "paste" || wireTab === "mcp" ? "response" : wireTab,
    }));
  const url = turn?.exchange.request.url;
  const isLatest = position === exchanges.length - 1;
  return (
    <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-3.5">
      <h2 className="font-semibold text-sm">Wire</h2>
      <span className="min-w-0 flex-1 truncate font-mono text-muted text-xs" title={url}>
        {url && `POST ${url.replace(/^\w+:\/\/[^/]*/, "")}`}
      </span>
      {turn && <Status turn={turn} />}
      {exchanges.length > 0 && (
        <div className="flex shrink-0 items-center text-muted text-xs tabular-nums">
          <IconButton
            icon={ChevronLeft}
            label="Earlier exchange"
            unavailable={position === 0}
            onClick={() => show(position - 1)}
          />
          {turn ? `${position + 1} of ${exchanges.length}` : "next"}
          <IconButton
            icon={ChevronRight}
            label={isLatest ? "Preview the next request" : "Later exchange"}
            unavailable={!turn}
            onClick={() => show(position + 1)}
          />
        </div>
      )}
    </div>
  );
}

function Status({ turn }: { turn: ModelTurn }): ReactNode {
  const liveStatus = useLive(({ live }) => (live?.turnId === turn.id ? (live.status ?? "waiting") : undefined));
  const status = liveStatus ?? turn.exchange.response?.status ?? "no response";
  if (status === 0) return <Badge>imported</Badge>;
  if (typeof status === "string") return <Badge>{status}</Badge>;
  return (
    <Badge tone={status < 300 ? "good" : "bad"} title="HTTP status">
      {status}
    </Badge>
  );
}
