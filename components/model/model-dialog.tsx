import type { ReactNode } from "react";
import { BROWSER, chooseProvider, SIMULATED } from "@/lib/browser/connection-actions";
import { setSessionFields, useSession } from "@/lib/browser/session-store";
import { closeDialog } from "@/lib/browser/view-store";
import { CUSTOM_PROVIDER, findProvider, PROVIDERS } from "@/lib/models/providers";
import { withWire } from "@/lib/session/connection";
import { WIRE_IDS } from "@/lib/session/constants";
import type { Connection, WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field } from "../ui/field";
import { Notice } from "../ui/notice";
import { BrowserFields } from "./browser-fields";
import { EndpointFields } from "./endpoint-fields";
import { FaultField } from "./fault-field";
import { SettingsFields } from "./settings-fields";

export function ModelDialog(): ReactNode {
  const connection = useSession(({ session }) => session.connection);
  const done = (
    <Button tone="primary" onClick={closeDialog}>
      Done
    </Button>
  );
  return (
    <Dialog
      title="Model and settings"
      description="Changes apply to the next request. What you leave unset is not sent."
      isWide
      footer={done}
    >
      <div className="grid gap-x-8 gap-y-4 md:grid-cols-2">
        <div className="space-y-3.5">
          <div className="grid grid-cols-2 gap-3">
            <ProviderField connection={connection} />
            <WireField connection={connection} />
          </div>
          {connection.kind === "endpoint" && <EndpointFields key={connection.provider} endpoint={connection} />}
          {connection.kind === "browser" && <BrowserFields named={connection.model} />}
          {connection.kind === "simulated" && (
            <Notice className="space-y-2">
              <p className="font-medium">The simulated model is not a language model.</p>
              <p className="text-muted">
                It is a small program in this page. It picks a tool by matching words, fills the arguments from your
                message, and retells the results. It needs no key or network, and writes real bytes in the format that
                you choose.
              </p>
              <p className="text-muted">
                Use it to see the mechanism. It says nothing about what a real model would do.
              </p>
            </Notice>
          )}
          {connection.kind === "simulated" && <FaultField connection={connection} />}
        </div>
        <SettingsFields />
      </div>
    </Dialog>
  );
}

function ProviderField({ connection }: { connection: Connection }): ReactNode {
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
        <select {...control} className="control" value={chosen} onChange={({ target }) => chooseProvider(target.value)}>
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

function WireField({ connection }: { connection: Connection }): ReactNode {
  const spoken = connection.kind === "endpoint" ? findProvider(connection.provider)?.wires : undefined;
  const wires = WIRE_IDS.filter((wire) => wire === connection.wire || (spoken?.includes(wire) ?? true));
  const choose = (wire: WireId): void => setSessionFields({ connection: withWire(connection, wire) });
  return (
    <Field label="Wire format">
      {(control) => (
        <select
          {...control}
          className="control"
          disabled={connection.kind === "browser"}
          value={connection.wire}
          onChange={({ target }) => choose(target.value as WireId)}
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
