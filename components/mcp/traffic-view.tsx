import { type ReactNode, useMemo, useState } from "react";
import { useMcp } from "@/lib/browser/mcp-store";
import { useSession } from "@/lib/browser/session-store";
import { indentJson } from "@/lib/json/indent";
import { tryParse } from "@/lib/json/value";
import { branchTo } from "@/lib/session/tree";
import type { McpMessage } from "@/lib/session/types";
import { Segments } from "../ui/segments";
import { CopyableCode } from "../wire/copyable-code";

const VIEWS = { formatted: "Formatted", exact: "Exact" };
const HEADINGS = {
  client: "→ sent",
  server: "← received",
  stdout: "← stdout, not JSON-RPC",
  stderr: "← stderr",
  exit: "■ ended",
};

interface Traffic {
  /** As in the store's `shown`. */
  id: number | string | undefined;
  title: string;
  messages: McpMessage[];
}

function useTraffic(): Traffic[] {
  const turns = useSession(({ session }) => session.turns);
  const head = useSession(({ session }) => session.head);
  const servers = useMcp((mcp) => mcp.servers);
  const attempt = useMcp((mcp) => mcp.attempt);
  return useMemo(() => {
    const traffic: Traffic[] = [...servers].map(([id, { messages }]) => ({
      id,
      title: `Connecting to ${id}`,
      messages,
    }));
    let count = 0;
    for (const turn of branchTo(turns, head)) {
      if (turn.kind !== "result" || !turn.mcp) continue;
      const { server, tool, messages } = turn.mcp;
      traffic.push({ id: turn.id, title: `Call ${++count}: ${tool} on ${server}`, messages });
    }
    if (!attempt) return traffic;
    const { origin, isRunning, messages } = attempt;
    const title = `${isRunning ? "Running" : "No result"}: ${origin.tool} on ${origin.server}`;
    return [...traffic, { id: undefined, title, messages }];
  }, [turns, head, servers, attempt]);
}

export function TrafficView(): ReactNode {
  const traffic = useTraffic();
  const shownId = useMcp((mcp) => mcp.shown);
  const [view, setView] = useState<keyof typeof VIEWS>("formatted");
  const shown = traffic.find(({ id }) => id === shownId) ?? traffic.at(-1);
  const text = useMemo(() => shown?.messages.map((message) => entryOf(message, view)).join("\n\n"), [shown, view]);
  if (!shown) return <p className="p-3.5 text-muted text-sm">No MCP server has been called on this branch.</p>;
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b py-1.5 pr-2 pl-3.5">
        <select
          aria-label="MCP exchange"
          className="control min-w-0 flex-1 truncate"
          value={traffic.indexOf(shown)}
          onChange={({ target }) => useMcp.setState({ shown: traffic[Number(target.value)]?.id })}
        >
          {traffic.map(({ title }, position) => (
            <option key={title} value={position}>
              {title}
            </option>
          ))}
        </select>
        <Segments label="MCP view" options={VIEWS} value={view} onChange={setView} />
      </div>
      {shown.messages.length === 0 && <p className="p-3.5 text-muted text-sm">There are no messages to show.</p>}
      <CopyableCode
        label="MCP messages"
        shown={text ?? ""}
        copyLabel="Copy the exact messages"
        copied={shown.messages.map((message) => message.text).join("\n")}
      />
    </>
  );
}

function entryOf({ from, atMs, text }: McpMessage, view: keyof typeof VIEWS): string {
  const isLaidOut = view === "formatted" && tryParse(text) !== undefined;
  return `${HEADINGS[from]} at ${atMs} ms\n${isLaidOut ? indentJson(text) : text}`;
}
