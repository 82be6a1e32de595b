import type { ReactNode } from "react";
import { BROWSER, SIMULATED } from "@/lib/browser/connection-actions";
import { CUSTOM_PROVIDER, findProvider, PROVIDERS } from "@/lib/models/providers";
import { WIRE_IDS } from "@/lib/session/constants";
import type { Connection, WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { Field } from "../ui/field";

interface ChoiceProps<Value> {
  connection: Connection;
  onChoose(value: Value): void;
}

export function ProviderField({ connection, onChoose }: ChoiceProps<string>): ReactNode {
  const chosen =
    connection.kind === "endpoint" ? (findProvider(connection.provider)?.id ?? CUSTOM_PROVIDER) : connection.kind;
  const options = (isLocal: boolean): ReactNode =>
    PROVIDERS.filter(({ local = false }) => local === isLocal).map(({ id, name }) => (
      <option key={id} value={id}>
        {name}
      </option>
    ));
  return (
    <Field label="Provider">
      {(control) => (
        <select {...control} className="control" value={chosen} onChange={({ target }) => onChoose(target.value)}>
          <option value={SIMULATED}>Simulated model</option>
          <option value={BROWSER}>Run in this browser</option>
          <optgroup label="Hosted">{options(false)}</optgroup>
          <optgroup label="On your machine">{options(true)}</optgroup>
          <option value={CUSTOM_PROVIDER}>Any base URL</option>
        </select>
      )}
    </Field>
  );
}

export function WireField({ connection, onChoose }: ChoiceProps<WireId>): ReactNode {
  const spoken = connection.kind === "endpoint" ? findProvider(connection.provider)?.wires : undefined;
  const wires = WIRE_IDS.filter((wire) => wire === connection.wire || (spoken?.includes(wire) ?? true));
  return (
    <Field label="Wire format">
      {(control) => (
        <select
          {...control}
          className="control"
          disabled={connection.kind === "browser"}
          value={connection.wire}
          onChange={({ target }) => onChoose(target.value as WireId)}
        >
          {wires.map((wire) => (
            <option key={wire} value={wire}>
              {WIRE_NAMES[wire]}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
