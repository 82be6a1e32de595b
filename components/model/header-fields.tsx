import type { ReactNode } from "react";
import { changeEndpoint } from "@/lib/browser/connection-actions";
import { type Secrets, setSecrets } from "@/lib/browser/vault";
import type { HeaderList } from "@/lib/session/types";
import { HeaderRows } from "../ui/header-rows";

/** The names go into the session, and the values go where keys go. */
export function HeaderFields({ names, secrets }: { names: string[]; secrets: Secrets | undefined }): ReactNode {
  const unclaimed = [...(secrets?.headers ?? [])];
  const rows: HeaderList = names.map((name) => {
    const position = unclaimed.findIndex(([known]) => known === name);
    return position === -1 ? [name, ""] : (unclaimed.splice(position, 1)[0] as [string, string]);
  });
  const setRows = (changed: HeaderList): void => {
    if (secrets) setSecrets(secrets.origin, { headers: [...changed, ...unclaimed] });
    changeEndpoint({ headerNames: changed.map(([name]) => name) });
  };
  return <HeaderRows legend="Extra headers" rows={rows} isUnavailable={!secrets} onChange={setRows} />;
}
