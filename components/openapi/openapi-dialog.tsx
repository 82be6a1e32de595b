import { type ReactNode, useState } from "react";
import { useApiOffer } from "@/lib/browser/api-offer";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { insertTools, removeTools } from "@/lib/browser/tool-actions";
import { closeDialog, showToast, useView } from "@/lib/browser/view-store";
import type { Api } from "@/lib/import/openapi/read-api";
import { counted, formatCount } from "@/lib/schema/wording";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "@/lib/session/limits";
import { ToolPicker } from "../tools/picker/tool-picker";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { ApiNotes } from "./api-notes";
import { type ApiCandidate, candidatesOf } from "./candidates";

/** Of more than this, people want a part. */
const MOST_CHOSEN_AT_FIRST = 40;

export function OpenApiDialog(): ReactNode {
  const api = useApiOffer((offer) => offer.api);
  const serial = useApiOffer((offer) => offer.serial);
  return api && <Chooser key={serial} api={api} />;
}

function chosenAtFirst(candidates: ApiCandidate[]): ReadonlySet<number> {
  if (candidates.length > MOST_CHOSEN_AT_FIRST) return new Set();
  return new Set([...candidates.keys()].filter((position) => !candidates[position]?.added));
}

function add(candidates: ApiCandidate[]): void {
  const added = insertTools(candidates.map(({ definition, mock }) => ({ definition, mock, enabled: true })));
  closeDialog();
  useApiOffer.setState({ api: undefined });
  useView.setState({ pane: "tools" });
  showToast(`Added ${counted(added.length, "tool")}.`, () => removeTools(added));
}

function Chooser({ api }: { api: Api }): ReactNode {
  const [candidates] = useState(() => candidatesOf(api.tools, currentSession().tools));
  const [chosen, setChosen] = useState(() => chosenAtFirst(candidates));
  const room = useSession(({ session }) => MAX_TOOLS - session.tools.length);
  const footer = (
    <Button
      tone="primary"
      unavailable={chosen.size === 0 || chosen.size > room}
      onClick={() => add(candidates.filter((_, position) => chosen.has(position)))}
    >
      Add {chosen.size === 0 ? "tools" : counted(chosen.size, "tool")}
    </Button>
  );
  return (
    <Dialog
      title={`Tools from ${api.title ?? "this API"}`}
      description={`${api.version}, ${counted(candidates.length, "operation")}. Each tool gets a mock, and the API is never called.`}
      footer={footer}
    >
      <ToolPicker candidates={candidates} chosen={chosen} onChoose={setChosen} />
      {chosen.size > room && (
        <Notice role="alert" tone="bad">
          {TOO_MANY_TOOLS} This one has room for {formatCount(room)} more.
        </Notice>
      )}
      <ApiNotes api={api} />
    </Dialog>
  );
}
