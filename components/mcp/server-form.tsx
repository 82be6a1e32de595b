import { type ReactNode, type SubmitEvent, useState } from "react";
import { keepServer, secretsOfServer } from "@/lib/browser/mcp-targets";
import { Button } from "../ui/button";
import { Checkbox, Field } from "../ui/field";
import { HeaderRows } from "../ui/header-rows";
import { Notice, Sentence } from "../ui/notice";

const HINT = 'A Streamable HTTP address. For a stdio server, start Toolfiddle with `toolfiddle --mcp "COMMAND"`.';

/** `label` is empty for a new server. */
export function ServerForm({ label, onKept }: { label: string; onKept(label: string): void }): ReactNode {
  const [known] = useState(() => secretsOfServer(label));
  const [url, setUrl] = useState(known.baseUrl ?? label);
  const [headers, setHeaders] = useState(known.headers);
  const [remember, setRemember] = useState(known.remember);
  const [problem, setProblem] = useState("");

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    try {
      onKept(keepServer(url, headers, remember));
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <form aria-label="Server" className="space-y-4" onSubmit={submit}>
      <Field label="Server URL" hint={HINT}>
        {(control) => (
          <input
            {...control}
            className="control font-mono"
            placeholder="https://example.com/mcp"
            spellCheck={false}
            autoComplete="off"
            // biome-ignore lint/a11y/noAutofocus: the form has just been asked for
            autoFocus
            value={url}
            onChange={({ target }) => setUrl(target.value)}
          />
        )}
      </Field>
      <HeaderRows legend="Headers" rows={headers} onChange={setHeaders} />
      {problem && (
        <Notice role="alert" tone="bad">
          <Sentence>{problem}</Sentence>
        </Notice>
      )}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Checkbox checked={remember} onChange={setRemember}>
          Remember on this device, not just in this tab
        </Checkbox>
        <Button tone="primary" type="submit">
          Connect
        </Button>
      </div>
    </form>
  );
}
