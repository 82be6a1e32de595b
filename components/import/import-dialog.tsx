import { type ReactNode, useEffect, useRef, useState } from "react";
import { useBfcl } from "@/lib/browser/bfcl-store";
import { importFiles, importText } from "@/lib/browser/transfer";
import { closeDialog, useView } from "@/lib/browser/view-store";
import { importWorker } from "@/lib/browser/workers/clients";
import { reviewer } from "@/lib/browser/workers/reviewer";
import { AwaitedHalf } from "../trials/bfcl/awaited-half";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice, Sentence } from "../ui/notice";
import { TextBox } from "../ui/text-box";

const PLACEHOLDER = `Paste or drop any of these:

· a request, response, stream or error, as JSON or curl
· log lines, Python reprs or Node's console output
· LangChain or AI SDK messages, OpenTelemetry spans, MCP traffic
· a call that came out as text
· tools in any provider's shape, or a JSON Schema
· an OpenAPI description, in JSON or YAML
· BFCL questions with their answers
· a Toolfiddle link or session file`;

/** An API description and BFCL cases open dialogs of their own. */
function closeUnlessReplaced(): void {
  if (useView.getState().dialog === "import") closeDialog();
}

export function ImportDialog(): ReactNode {
  const [text, setText] = useState("");
  const [state, setState] = useState<"reading" | Error>();
  const filePicker = useRef<HTMLInputElement>(null);

  useEffect(() => {
    // They load while the user pastes. What fails here is tried again, and reported, when it is needed.
    Promise.allSettled([importWorker.ready(), reviewer.ready()]);
  }, []);

  /** One half of a pair of BFCL files has been read, and the other is next. */
  const startAfresh = (): void => {
    setText("");
    setState(undefined);
  };

  const attempt = (importing: Promise<void>): void => {
    setState("reading");
    const { half } = useBfcl.getState();
    importing.then(() => (useBfcl.getState().half === half ? closeUnlessReplaced() : startAfresh()), setState);
  };

  const footer = (
    <>
      <Button className="mr-auto" onClick={() => filePicker.current?.click()}>
        Choose a file…
      </Button>
      <Button
        tone="primary"
        unavailable={state === "reading" || text.trim() === ""}
        onClick={() => attempt(importText(text))}
      >
        {state === "reading" ? "Reading…" : "Import"}
      </Button>
    </>
  );
  return (
    <Dialog
      title="Import"
      description="A log or a link opens as a new session, and tools are added to this one. Nothing leaves your browser."
      footer={footer}
    >
      <AwaitedHalf />
      <TextBox
        aria-label="Text to import"
        placeholder={PLACEHOLDER}
        spellCheck={false}
        value={text}
        onText={setText}
        className="control block h-60 font-mono placeholder:font-sans max-sm:h-72"
      />
      <input
        ref={filePicker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          if (files.length > 0) attempt(importFiles(files));
          target.value = "";
        }}
      />
      {state instanceof Error && (
        <Notice role="alert" tone="bad">
          <Sentence>{state.message}</Sentence>
        </Notice>
      )}
    </Dialog>
  );
}
