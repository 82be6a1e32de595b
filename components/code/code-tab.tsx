import { Download } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { create } from "zustand";
import { download } from "@/lib/browser/download";
import { useSession } from "@/lib/browser/session-store";
import type { CodeChoice, ToolShape } from "@/lib/export/code/kinds";
import type { ModelTurn } from "@/lib/session/types";
import { IconButton } from "../ui/button";
import { CodeView } from "../ui/code-view";
import { CopyButton } from "../ui/copy-button";
import { Notice, Sentence } from "../ui/notice";
import { Segments } from "../ui/segments";
import { CodeNotes } from "./code-notes";
import { Highlighted } from "./highlighted";
import { useCode } from "./use-code";

type Kind = CodeChoice["kind"];

const KINDS: Record<Kind, string> = {
  curl: "curl",
  "ai-sdk": "AI SDK",
  typescript: "TypeScript",
  python: "Python",
  tools: "Tools",
};
const SHAPES: Record<ToolShape, string> = {
  "openai-chat": "Chat",
  "openai-responses": "Responses",
  anthropic: "Anthropic",
  gemini: "Gemini",
  mcp: "MCP",
};

/** It outlasts the tab, so that people come back to their language. With no shape, tools take the session's. */
const useChosen = create<{ kind: Kind; shape?: ToolShape }>(() => ({ kind: "curl" }));

/** With no turn, it is about the next request. */
export function CodeTab({ turn }: { turn: ModelTurn | undefined }): ReactNode {
  const wire = useSession(({ session }) => session.connection.wire);
  const { kind, shape = wire } = useChosen();
  const choice = useMemo((): CodeChoice => (kind === "tools" ? { kind, shape } : { kind }), [kind, shape]);
  const outcome = useCode(turn?.id, choice);
  const code = outcome instanceof Error ? undefined : outcome;
  return (
    <>
      <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-2 border-b px-2">
        <Segments label="Kind of code" options={KINDS} value={kind} onChange={(kind) => useChosen.setState({ kind })} />
        {code && (
          <span className="ml-auto flex">
            <CopyButton label="Copy the code" text={() => code.text} />
            <IconButton
              icon={Download}
              label={`Download ${code.fileName}`}
              onClick={() => download(code.fileName, code.text)}
            />
          </span>
        )}
      </div>
      {kind === "tools" && (
        <div className="shrink-0 border-b px-2 py-1">
          <Segments label="Shape" options={SHAPES} value={shape} onChange={(shape) => useChosen.setState({ shape })} />
        </div>
      )}
      {!outcome && <p className="p-3.5 text-muted text-sm">Writing the code…</p>}
      {outcome instanceof Error && (
        <Notice tone="warn" className="m-3.5">
          <Sentence>{outcome.message}</Sentence>
        </Notice>
      )}
      {code && (
        <>
          <CodeView
            label="Exported code"
            text={code.text}
            paint={(span) => <Highlighted code={code} span={span} />}
            className="flex-1"
          />
          <CodeNotes notes={code.notes} />
        </>
      )}
    </>
  );
}
