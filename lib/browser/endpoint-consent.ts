import type { Connection } from "@/lib/session/types";
import { useBrowserModel } from "./model-store";
import { useSession } from "./session-store";
import { openDialog, useView } from "./view-store";

/** An endpoint that a link or file named is shown to the user before anything is sent to it. */
export function confirmEndpoint(connection: Connection): Promise<boolean> {
  if (connection.kind === "browser") return Promise.resolve(isLoadedOrOffered(connection.model));
  const isTrusted = (): boolean =>
    connection.kind === "simulated" || connection.baseUrl !== useSession.getState().unconfirmedUrl;
  if (isTrusted()) return Promise.resolve(true);
  openDialog("confirm-endpoint");
  return new Promise((resolve) => {
    const unsubscribe = useView.subscribe(({ dialog }) => {
      if (dialog === "confirm-endpoint") return;
      unsubscribe();
      resolve(isTrusted());
    });
  });
}

/** Sending never loads a model. It shows the button that does. */
function isLoadedOrOffered(model: string): boolean {
  const isLoaded = useBrowserModel.getState().loaded?.name === model;
  if (!isLoaded) openDialog("model");
  return isLoaded;
}

export function trustEndpoint(): void {
  useSession.setState({ unconfirmedUrl: undefined });
}
