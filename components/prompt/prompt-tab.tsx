import { type ReactNode, useEffect, useMemo } from "react";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { useTemplateFor } from "@/lib/browser/template-store";
import { openDialog } from "@/lib/browser/view-store";
import { startPromptWorker } from "@/lib/browser/workers/prompt-client";
import { makerOfClosedModel } from "@/lib/prompt/closed-models";
import { DEFAULT_TEMPLATE } from "@/lib/prompt/default-template";
import type { ChatTemplate } from "@/lib/prompt/template";
import { textCallingOf } from "@/lib/session/calling";
import { requestText } from "@/lib/session/request-text";
import type { Connection, ModelTurn, Settings, WireId } from "@/lib/session/types";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Notice, Sentence } from "../ui/notice";
import { usePreview } from "../wire/use-preview";
import { PromptText } from "./prompt-text";
import { usePrompt } from "./use-prompt";

/** With no turn, it is about the next request. */
export function PromptTab({ turn }: { turn: ModelTurn | undefined }): ReactNode {
  return turn ? <SentPrompt key={turn.id} turn={turn} /> : <NextPrompt />;
}

function SentPrompt({ turn }: { turn: ModelTurn }): ReactNode {
  const { connection, settings } = turn.setup;
  const body = useMemo(() => requestText(currentSession().turns, turn), [turn]);
  if (body === "") return <Problem>The paste did not hold this request as it was sent.</Problem>;
  return <RenderedRequest wire={connection.wire} body={body} connection={connection} settings={settings} isSent />;
}

function NextPrompt(): ReactNode {
  const preview = usePreview();
  const connection = useSession(({ session }) => session.connection);
  const settings = useSession(({ session }) => session.settings);
  // It starts while the request is composed. If it cannot, rendering says so.
  useEffect(() => void startPromptWorker().catch(() => undefined), []);
  if (preview instanceof Error) return <Problem>{preview.message}</Problem>;
  return (
    preview && (
      <RenderedRequest
        wire={preview.wire}
        body={preview.body}
        connection={connection}
        settings={settings}
        isSent={false}
      />
    )
  );
}

interface RenderedRequestProps {
  wire: WireId;
  body: string;
  connection: Connection;
  settings: Settings;
  isSent: boolean;
}

function RenderedRequest({ wire, body, connection, settings, isSent }: RenderedRequestProps): ReactNode {
  const template = useTemplateFor(connection);
  const request = useMemo(() => ({ wire, body, calling: textCallingOf(settings) }), [wire, body, settings]);
  const outcome = usePrompt(request, template);
  const prompt = outcome instanceof Error ? undefined : outcome;
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-3.5 text-xs">
        <span className="text-muted">Template</span>
        <span className="min-w-0 flex-1 truncate font-medium" title={template.label}>
          {template.label}
          {prompt && prompt.variant !== "default" && ` (${prompt.variant})`}
        </span>
        <Button tone="small" aria-label="Change the template" onClick={() => openDialog("template")}>
          Change…
        </Button>
        {prompt && <CopyButton label="Copy the prompt" text={() => prompt.text} />}
      </div>
      <p className="shrink-0 border-b px-3.5 py-1.5 text-muted text-xs leading-relaxed">
        {isSent ? "This request" : "The next request, not yet sent,"} as the one string that an open model reads.{" "}
        {caveat(connection, template)}
      </p>
      {!outcome && <p className="p-3.5 text-muted text-sm">Running the template…</p>}
      {outcome instanceof Error && <Problem>{outcome.message}</Problem>}
      {prompt && <PromptText prompt={prompt} />}
    </>
  );
}

function caveat(connection: Connection, template: ChatTemplate): string | undefined {
  const maker = connection.kind === "endpoint" ? makerOfClosedModel(connection.model) : undefined;
  if (maker) return `${maker}'s real template is not public, so the text that its model reads will differ.`;
  return template === DEFAULT_TEMPLATE ? "This template is our example; each model has its own." : undefined;
}

function Problem({ children }: { children: string }): ReactNode {
  return (
    <Notice tone="warn" role="alert" className="m-3.5">
      <Sentence>{children}</Sentence>
    </Notice>
  );
}
