import type { ReactNode } from "react";
import { setSessionFields, useSession } from "@/lib/browser/session-store";
import { showToast } from "@/lib/browser/view-store";
import { parseStrict } from "@/lib/json/source";
import { otherFields } from "@/lib/models/compose/base-request";
import { asCode, listOf } from "@/lib/schema/wording";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { Button } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";

/** What an imported request has that no field here shows. */
export function KeptFields(): ReactNode {
  const baseRequest = useSession(({ session }) => session.baseRequest);
  const body = baseRequest && parseStrict(baseRequest.body).source;
  const fields = body ? otherFields(body) : [];
  if (!baseRequest || fields.length === 0) return null;
  const drop = (): void => {
    setSessionFields({ baseRequest: undefined });
    showToast("Later requests go without those fields.", () => setSessionFields({ baseRequest }));
  };
  const words = `Requests in ${WIRE_NAMES[baseRequest.wire]} also keep ${listOf(fields.map(asCode), "and", 8)} from the one that you imported or edited.`;
  return (
    <Notice className="flex items-center gap-3 text-xs">
      <p className="flex-1">
        <Sentence>{words}</Sentence>
      </p>
      <Button onClick={drop}>Drop them</Button>
    </Notice>
  );
}
