import { type ReactNode, useEffect, useRef, useState } from "react";
import { setBaseUrl } from "@/lib/browser/connection-actions";
import { relayTargetFor, useLocalServer } from "@/lib/browser/local-server";
import { type Secrets, secretsFor, setSecrets, useVault } from "@/lib/browser/vault";
import { readBaseUrl } from "@/lib/models/base-url";
import { findProvider } from "@/lib/models/providers";
import type { RelayTarget } from "@/lib/models/relay-protocol";
import { MASK } from "@/lib/session/secrets";
import type { Endpoint } from "@/lib/session/types";
import { Checkbox, Field } from "../ui/field";
import { HeaderFields } from "./header-fields";
import { ModelField } from "./model-field";

export function EndpointFields({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const origin = readBaseUrl(endpoint.baseUrl)?.origin;
  const entries = useVault((vault) => vault.entries);
  const targets = useLocalServer((server) => server.targets);
  const secrets = origin === undefined ? undefined : secretsFor(entries, origin);
  const relay = relayTargetFor(targets, endpoint.baseUrl);
  return (
    <>
      <BaseUrlField baseUrl={endpoint.baseUrl} isRelayed={relay !== undefined} onCommit={setBaseUrl} />
      <KeyField
        secrets={secrets}
        relay={relay}
        isOptional={findProvider(endpoint.provider)?.keyVariables.length === 0}
      />
      <ModelField endpoint={endpoint} />
      <HeaderFields names={endpoint.headerNames} secrets={secrets} />
    </>
  );
}

interface BaseUrlFieldProps {
  baseUrl: string;
  isRelayed: boolean;
  /** False if the text is not a URL. */
  onCommit(typed: string): boolean;
}

export function BaseUrlField({ baseUrl, isRelayed, onCommit }: BaseUrlFieldProps): ReactNode {
  // Half-typed text stays out of the session, because credentials cannot yet be told apart in it.
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const pending = useRef({ typed, onCommit });
  pending.current = { typed, onCommit };
  const commit = (): void => {
    if (typed === undefined) return;
    const isAccepted = onCommit(typed);
    setRefused(!isAccepted);
    if (isAccepted) setTyped(undefined);
  };
  // Escape closes the dialog without a blur.
  useEffect(
    () => () => {
      if (pending.current.typed !== undefined) pending.current.onCommit(pending.current.typed);
    },
    [],
  );

  const route = isRelayed ? "Requests go through the local relay." : "Requests go straight from this page.";
  const hint = baseUrl.includes(MASK) ? `${route} Credentials are masked.` : route;
  return (
    <Field
      label="Base URL"
      hint={hint}
      problem={isRefused ? "Enter an address that starts with http:// or https://." : undefined}
    >
      {(control) => (
        <input
          {...control}
          className="control font-mono"
          placeholder="https://example.com/v1"
          spellCheck={false}
          autoComplete="off"
          value={typed ?? baseUrl}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={commit}
          onKeyDown={({ key }) => key === "Enter" && commit()}
        />
      )}
    </Field>
  );
}

interface KeyFieldProps {
  secrets: Secrets | undefined;
  relay: RelayTarget | undefined;
  isOptional: boolean;
}

export function KeyField({ secrets, relay, isOptional }: KeyFieldProps): ReactNode {
  const hint = "It goes only to the base URL's origin, and never into a link, a file or a saved session.";
  const withoutKey = isOptional ? "Usually not needed" : "";
  const placeholder = relay?.keyVariable ? `Using ${relay.keyVariable}` : withoutKey;
  const change = (fields: Partial<Secrets>): void => secrets && setSecrets(secrets.origin, fields);
  return (
    <div className="space-y-1.5">
      <Field label="API key" hint={hint}>
        {(control) => (
          <input
            {...control}
            type="password"
            className="control font-mono"
            autoComplete="off"
            placeholder={secrets ? placeholder : "Enter the base URL first"}
            value={secrets?.key ?? ""}
            onChange={({ target }) => change({ key: target.value })}
          />
        )}
      </Field>
      <Checkbox checked={secrets?.remember ?? false} onChange={(remember) => change({ remember })}>
        Remember on this device, not just in this tab
      </Checkbox>
    </div>
  );
}
