import type { ReactNode } from "react";
import { trustEndpoint } from "@/lib/browser/endpoint-consent";
import { useSession } from "@/lib/browser/session-store";
import { closeDialog, openDialog } from "@/lib/browser/view-store";
import { readBaseUrl } from "@/lib/models/base-url";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { consentWords } from "./consent-words";

export function ConfirmEndpointDialog(): ReactNode {
  const { connection, settings } = useSession((state) => state.session);
  if (connection.kind !== "endpoint") return null;
  const base = readBaseUrl(connection.baseUrl);
  const allow = (): void => {
    trustEndpoint();
    closeDialog();
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button onClick={() => openDialog("model")}>Choose another model</Button>
      <Button tone="primary" onClick={allow}>
        Allow and continue
      </Button>
    </>
  );
  return (
    <Dialog
      title="Contact this endpoint?"
      description="This session came from a link, a file or a paste, which chose the address below."
      footer={footer}
    >
      <Notice className="code">
        {/* As the browser will read it, so that a look-alike host shows for what it is. */}
        <p className="font-bold">{base?.root}</p>
        <p>{connection.model}</p>
        {settings.extraBody && (
          <p className="max-h-32 overflow-y-auto whitespace-pre-wrap text-muted">{settings.extraBody}</p>
        )}
      </Notice>
      <p className="text-sm">It {consentWords(connection)}</p>
    </Dialog>
  );
}
