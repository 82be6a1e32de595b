import { type ReactNode, useMemo } from "react";
import { sendEditedBody, setBodyDraft } from "@/lib/browser/request-actions";
import { useSession } from "@/lib/browser/session-store";
import { closeDialog, showToast } from "@/lib/browser/view-store";
import { parseStrict } from "@/lib/json/source";
import { connectionName } from "@/lib/models/providers";
import { CodeEditor } from "../editor/code-editor";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";

/** Past this, checking and colouring the JSON would hold up typing. */
const LONGEST_CHECKED = 500_000;

export function BodyDialog(): ReactNode {
  const draft = useSession(({ session }) => session.drafts.body);
  const connection = useSession(({ session }) => session.connection);
  const text = draft?.text ?? "";
  const isChecked = text.length <= LONGEST_CHECKED;
  const problem = useMemo(() => (isChecked ? parseStrict(text).problem : undefined), [text, isChecked]);
  if (!draft) return null;
  const discard = (): void => {
    closeDialog();
    setBodyDraft(undefined);
    showToast("Discarded the edit.", () => setBodyDraft(draft));
  };
  const footer = (
    <>
      <p role="status" className="mr-auto min-w-0 flex-1 text-warn text-xs">
        {problem && `This is not JSON (${problem.message}). It can still be sent.`}
      </p>
      <Button onClick={discard}>Discard</Button>
      <Button tone="primary" onClick={() => sendEditedBody(draft)}>
        Send this body
      </Button>
    </>
  );
  return (
    <Dialog
      title="Edit the request"
      description={`It goes to ${connectionName(connection)} exactly as it stands here. What you change becomes a new branch.`}
      isWide
      footer={footer}
    >
      <div className="flex h-[60vh] flex-col overflow-hidden rounded-lg border">
        <CodeEditor
          label="Request body to send"
          path="request.body"
          language={isChecked ? "json" : "plaintext"}
          value={text}
          problem={problem}
          onChange={(typed) => setBodyDraft({ ...draft, text: typed })}
        />
      </div>
    </Dialog>
  );
}
