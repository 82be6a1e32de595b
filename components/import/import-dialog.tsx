import { type ReactNode, useRef, useState } from "react";
import { importFile, importText } from "@/lib/browser/transfer";
import { closeDialog } from "@/lib/browser/view-store";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice, Sentence } from "../ui/notice";
import { TextBox } from "../ui/text-box";

export function ImportDialog(): ReactNode {
  const [text, setText] = useState("");
  const [state, setState] = useState<"reading" | Error>();
  const filePicker = useRef<HTMLInputElement>(null);

  const attempt = (importing: Promise<void>): void => {
    setState("reading");
    importing.then(closeDialog, setState);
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
      description="Tools are added to this session. A link or a session file opens as a new one."
      footer={footer}
    >
      <TextBox
        aria-label="Text to import"
        placeholder={
          "Paste or drop any of these:\n\n· a Toolfiddle link from any host, or a session file\n· tools in OpenAI, Anthropic, Gemini or MCP shape\n· a bare JSON Schema, from Pydantic or Zod"
        }
        spellCheck={false}
        value={text}
        onText={setText}
        className="control block h-56 font-mono"
      />
      <input
        ref={filePicker}
        type="file"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) attempt(importFile(file));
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
