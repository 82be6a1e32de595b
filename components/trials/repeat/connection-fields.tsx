import type { ReactNode } from "react";
import { connectionFor, keepUrlSecrets } from "@/lib/browser/connection-actions";
import { relayTargetFor, useLocalServer } from "@/lib/browser/local-server";
import { secretsFor, useVault } from "@/lib/browser/vault";
import { readBaseUrl } from "@/lib/models/base-url";
import { findProvider } from "@/lib/models/providers";
import { withWire } from "@/lib/session/connection";
import type { Connection, Endpoint } from "@/lib/session/types";
import { BaseUrlField, KeyField } from "../../model/endpoint-fields";
import { FaultField } from "../../model/fault-field";
import { ProviderField, WireField } from "../../model/provider-fields";
import { Field } from "../../ui/field";

interface ConnectionFieldsProps<Kind = Connection> {
  connection: Kind;
  onChange(connection: Connection): void;
}

/** The model dialog's fields, for a connection that is not the session's. */
export function ConnectionFields({ connection, onChange }: ConnectionFieldsProps): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <div className="grid grid-cols-2 gap-3">
        <ProviderField connection={connection} onChoose={(id) => onChange(connectionFor(id, connection.wire))} />
        <WireField connection={connection} onChoose={(wire) => onChange(withWire(connection, wire))} />
      </div>
      {connection.kind === "endpoint" && (
        <EndpointFields key={connection.provider} connection={connection} onChange={onChange} />
      )}
      {connection.kind === "simulated" && <FaultField connection={connection} onChange={onChange} />}
    </div>
  );
}

function EndpointFields({ connection, onChange }: ConnectionFieldsProps<Endpoint>): ReactNode {
  const origin = readBaseUrl(connection.baseUrl)?.origin;
  const entries = useVault((vault) => vault.entries);
  const targets = useLocalServer((server) => server.targets);
  const relay = relayTargetFor(targets, connection.baseUrl);
  const setBaseUrl = (typed: string): boolean => {
    const baseUrl = keepUrlSecrets(typed);
    if (baseUrl !== undefined) onChange({ ...connection, baseUrl });
    return baseUrl !== undefined;
  };
  return (
    <>
      <Field label="Model id">
        {(control) => (
          <input
            {...control}
            className="control font-mono"
            spellCheck={false}
            autoComplete="off"
            value={connection.model}
            onChange={({ target }) => onChange({ ...connection, model: target.value })}
          />
        )}
      </Field>
      <BaseUrlField baseUrl={connection.baseUrl} isRelayed={relay !== undefined} onCommit={setBaseUrl} />
      <KeyField
        secrets={origin === undefined ? undefined : secretsFor(entries, origin)}
        relay={relay}
        isOptional={findProvider(connection.provider)?.keyVariables.length === 0}
      />
    </>
  );
}
