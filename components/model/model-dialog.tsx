import type { ReactNode } from "react";
import { chooseProvider } from "@/lib/browser/connection-actions";
import { setSessionFields, useSession } from "@/lib/browser/session-store";
import { closeDialog } from "@/lib/browser/view-store";
import { withWire } from "@/lib/session/connection";
import type { Connection } from "@/lib/session/types";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { BrowserFields } from "./browser-fields";
import { EndpointFields } from "./endpoint-fields";
import { FaultField } from "./fault-field";
import { ProviderField, WireField } from "./provider-fields";
import { SettingsFields } from "./settings-fields";

const setConnection = (connection: Connection): void => setSessionFields({ connection });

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
          <div className="grid gap-3 sm:grid-cols-2">
            <ProviderField connection={connection} onChoose={chooseProvider} />
            <WireField connection={connection} onChoose={(wire) => setConnection(withWire(connection, wire))} />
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
          {connection.kind === "simulated" && <FaultField connection={connection} onChange={setConnection} />}
        </div>
        <SettingsFields />
      </div>
    </Dialog>
  );
}
