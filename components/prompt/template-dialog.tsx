import { type ReactNode, useEffect, useRef, useState } from "react";
import { chooseTemplate, useTemplate } from "@/lib/browser/template-store";
import { closeDialog } from "@/lib/browser/view-store";
import { DEFAULT_TEMPLATE } from "@/lib/prompt/default-template";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice, Sentence } from "../ui/notice";
import { Segments } from "../ui/segments";
import { FileForm, HubForm, LlamaServerForm, PasteForm, type SourceFormProps } from "./source-forms";

const SOURCES = { hub: "Hugging Face", server: "llama.cpp", file: "File", paste: "Paste or edit" };
const FORMS = { hub: HubForm, server: LlamaServerForm, file: FileForm, paste: PasteForm };

type SourceName = keyof typeof SOURCES;

export function TemplateDialog(): ReactNode {
  const [source, setSource] = useState<SourceName>("hub");
  const inUse = useTemplate(({ template }) => template);
  const reset = (): void => {
    chooseTemplate(DEFAULT_TEMPLATE);
    closeDialog();
  };
  return (
    <Dialog
      title="Chat template"
      description="The small program that turns a request into a model's prompt. Your choice stays in this browser, and changes nothing that is sent."
      footer={inUse !== DEFAULT_TEMPLATE && <Button onClick={reset}>Go back to the default</Button>}
    >
      <p className="wrap-anywhere text-sm">
        <span className="font-medium">In use:</span> {inUse.label}
      </p>
      <div className="flex flex-wrap items-center gap-x-2">
        <span className="font-medium text-sm">Take another from</span>
        <Segments label="Source" options={SOURCES} value={source} onChange={setSource} />
      </div>
      <Source key={source} name={source} />
    </Dialog>
  );
}

function Source({ name }: { name: SourceName }): ReactNode {
  const [state, setState] = useState<"loading" | Error>();
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  const load: SourceFormProps["load"] = async (read) => {
    setState("loading");
    try {
      const template = await read();
      if (!isShown.current) return;
      chooseTemplate(template);
      closeDialog();
    } catch (error) {
      setState(error as Error);
    }
  };
  const Form = FORMS[name];
  return (
    <>
      <Form isBusy={state === "loading"} load={load} />
      {state instanceof Error && (
        <Notice role="alert" tone="bad" className="whitespace-pre-line">
          <Sentence>{state.message}</Sentence>
        </Notice>
      )}
    </>
  );
}
