import { Plus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useLocalServer } from "@/lib/browser/local-server";
import { connectServer, disconnectServer } from "@/lib/browser/mcp-actions";
import { useMcp } from "@/lib/browser/mcp-store";
import { useSession } from "@/lib/browser/session-store";
import { insertTools } from "@/lib/browser/tool-actions";
import { closeDialog, showToast } from "@/lib/browser/view-store";
import { counted } from "@/lib/schema/wording";
import { ToolPicker } from "../tools/picker/tool-picker";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice, Sentence } from "../ui/notice";
import { type Choices, chosenOf, chosenTools, offersOf } from "./offers";
import { ServerForm } from "./server-form";
import { ServerRow } from "./server-row";

export function McpDialog(): ReactNode {
  const tools = useSession(({ session }) => session.tools);
  const servers = useMcp((mcp) => mcp.servers);
  const launched = useLocalServer(({ mcpServers }) => mcpServers);
  const labels = [...new Set([...launched, ...tools.flatMap(({ mcp }) => mcp?.server ?? []), ...servers.keys()])];
  const [picked, setPicked] = useState<string>();
  // The label of the server whose address is being typed, which is empty for a new one.
  const [typing, setTyping] = useState(labels.length === 0 ? "" : undefined);
  const label =
    labels.find((known) => known === picked) ?? labels.find((known) => servers.has(known)) ?? labels[0] ?? "";
  const listing = typing === undefined ? servers.get(label)?.listing : undefined;
  const offers = useMemo(() => offersOf(label, listing?.tools ?? [], tools), [label, listing, tools]);
  const [choices, setChoices] = useState<Choices>(new Map());
  const [problem, setProblem] = useState("");
  const chosenCount = [...servers.values()].reduce((sum, server) => sum + chosenOf(choices, server.listing).size, 0);

  const show = (shown: string): void => {
    setPicked(shown);
    setTyping(undefined);
  };
  const connect = (shown: string): void => {
    show(shown);
    void connectServer(shown);
  };
  const connectTyped = (kept: string): void => {
    // A corrected address takes the place of the one that failed.
    if (typing && typing !== kept && servers.get(typing)?.problem) disconnectServer(typing);
    connect(kept);
  };
  const add = (): void => {
    const additions = chosenTools(servers, choices, tools);
    try {
      insertTools(additions);
      showToast(`Added ${counted(additions.length, "tool")}.`);
      closeDialog();
    } catch (error) {
      setProblem((error as Error).message);
    }
  };

  const footer = typing === undefined && (
    <>
      <Button className="mr-auto" onClick={() => setTyping("")}>
        <Plus aria-hidden size={14} /> Another server
      </Button>
      <Button tone="primary" unavailable={chosenCount === 0} onClick={add}>
        {chosenCount > 0 ? `Add ${counted(chosenCount, "tool")}` : "Add tools"}
      </Button>
    </>
  );
  return (
    <Dialog title="MCP servers" description="Use a server's real tools. Each call asks you first." footer={footer}>
      {labels.length > 0 && (
        <ul aria-label="Servers" className="divide-y overflow-hidden rounded-md border">
          {labels.map((known) => (
            <ServerRow
              key={known}
              label={known}
              isShown={known === label && typing === undefined}
              onShow={() => show(known)}
              onConnect={() => connect(known)}
              onEdit={launched.includes(known) ? undefined : () => setTyping(known)}
            />
          ))}
        </ul>
      )}
      {typing !== undefined && <ServerForm key={typing} label={typing} onKept={connectTyped} />}
      {listing?.tools.length === 0 && <p className="text-muted text-sm">This server lists no tools.</p>}
      {listing && offers.length > 0 && (
        <ToolPicker
          key={label}
          candidates={offers}
          chosen={chosenOf(choices, listing)}
          onChoose={(chosen) => setChoices(new Map(choices).set(listing, chosen))}
        />
      )}
      {Boolean(listing?.skipped.length) && (
        <Notice tone="warn" className="max-h-32 overflow-y-auto whitespace-pre-line">
          <Sentence>{listing?.skipped.join("\n") ?? ""}</Sentence>
        </Notice>
      )}
      {problem && (
        <Notice role="alert" tone="bad">
          {problem}
        </Notice>
      )}
    </Dialog>
  );
}
