import { type ReactNode, useRef, useState } from "react";
import { accessFor } from "@/lib/browser/access";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { useTemplateFor } from "@/lib/browser/template-store";
import { readFilesInWorker } from "@/lib/browser/workers/prompt-client";
import { readBaseUrl } from "@/lib/models/base-url";
import { findProvider } from "@/lib/models/providers";
import { readPastedTemplate } from "@/lib/prompt/sources/files";
import { fetchFromHub } from "@/lib/prompt/sources/hub";
import { fetchFromLlamaServer, serverRoot } from "@/lib/prompt/sources/llama-server";
import type { ChatTemplate } from "@/lib/prompt/template";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { Sentence } from "../ui/notice";
import { TextBox } from "../ui/text-box";

export interface SourceFormProps {
  isBusy: boolean;
  load(read: () => Promise<ChatTemplate> | ChatTemplate): void;
}

interface AddressFormProps extends SourceFormProps {
  label: string;
  hint: string;
  first: string;
  fetchFrom(typed: string): Promise<ChatTemplate>;
}

function AddressForm({ label, hint, first, fetchFrom, isBusy, load }: AddressFormProps): ReactNode {
  const [typed, setTyped] = useState(first);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        load(() => fetchFrom(typed));
      }}
    >
      <Field label={label} hint={hint}>
        {(control) => (
          <div className="flex items-center gap-2">
            <input
              {...control}
              className="control font-mono"
              spellCheck={false}
              autoCapitalize="off"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button type="submit" tone="primary" unavailable={isBusy}>
              {isBusy ? "Fetching…" : "Fetch"}
            </Button>
          </div>
        )}
      </Field>
    </form>
  );
}

export function HubForm(props: SourceFormProps): ReactNode {
  const hint = "It asks huggingface.co for a few small files, and for no weights.";
  return (
    <AddressForm {...props} label="Model id" hint={hint} first="HuggingFaceTB/SmolLM3-3B" fetchFrom={fetchFromHub} />
  );
}

export function LlamaServerForm(props: SourceFormProps): ReactNode {
  const connection = useSession(({ session }) => session.connection);
  const mayBeLlama = connection.kind === "endpoint" && ["llama.cpp", "custom"].includes(connection.provider);
  const first = mayBeLlama ? connection.baseUrl : (findProvider("llama.cpp")?.baseUrl ?? "");
  const hint = "It asks the server's `/props` for the template in use.";
  return <AddressForm {...props} label="Server URL" hint={hint} first={first} fetchFrom={askLlamaServer} />;
}

/** The session's own server gets the model id, headers and credentials that its requests get. */
function askLlamaServer(typed: string): Promise<ChatTemplate> {
  const { connection } = currentSession();
  const isOwn =
    connection.kind === "endpoint" && readBaseUrl(connection.baseUrl)?.origin === readBaseUrl(typed)?.origin;
  const root = { ...serverRoot(typed), ...(isOwn && { model: connection.model, headerNames: connection.headerNames }) };
  return fetchFromLlamaServer(root, accessFor(root));
}

export function FileForm({ isBusy, load }: SourceFormProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const take = (list: FileList | null): void => {
    const files = [...(list ?? [])];
    if (files.length > 0) load(() => readFilesInWorker(files));
  };
  return (
    <fieldset
      aria-label="Template files"
      data-takes-files
      onDrop={({ dataTransfer }) => take(dataTransfer.files)}
      className="space-y-2 rounded-md border border-edge border-dashed p-4 text-center"
    >
      <Button tone="primary" unavailable={isBusy} onClick={() => picker.current?.click()}>
        {isBusy ? "Reading…" : "Choose files…"}
      </Button>
      <p className="text-muted text-xs">
        <Sentence>A `.jinja` file, a `tokenizer_config.json`, both, or a GGUF model. Nothing is uploaded.</Sentence>
      </p>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          take(target.files);
          target.value = "";
        }}
      />
    </fieldset>
  );
}

/** It opens on the template in use, which is how one reads or edits that. */
export function PasteForm({ load }: SourceFormProps): ReactNode {
  const { variants, namedTokens } = useTemplateFor(useSession(({ session }) => session.connection));
  const [text, setText] = useState(variants.tool_use ?? variants.default ?? "");
  const [tokens, setTokens] = useState({ bos_token: "", eos_token: "", ...namedTokens });
  return (
    <div className="space-y-3">
      <Field label="Template" hint="Jinja, or a whole `tokenizer_config.json`. It starts as the template in use.">
        {(control) => (
          <TextBox {...control} className="control code block h-64" spellCheck={false} value={text} onText={setText} />
        )}
      </Field>
      <div className="grid grid-cols-[1fr_1fr_auto] items-end gap-2">
        {(["bos_token", "eos_token"] as const).map((name) => (
          <Field key={name} label={name}>
            {(control) => (
              <input
                {...control}
                className="control font-mono"
                spellCheck={false}
                value={tokens[name]}
                onChange={({ target }) => setTokens({ ...tokens, [name]: target.value })}
              />
            )}
          </Field>
        ))}
        <Button tone="primary" onClick={() => load(() => readPastedTemplate(text, tokens))}>
          Use it
        </Button>
      </div>
    </div>
  );
}
