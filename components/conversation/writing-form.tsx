import { Plus, Trash2 } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useId, useRef } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { currentSession, updateSession, useSession } from "@/lib/browser/session-store";
import { showToast, useView } from "@/lib/browser/view-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { writingFocus } from "@/lib/browser/writing-actions";
import { submitWriting, withoutWriting, withWriting, writingDraft } from "@/lib/loop/writing";
import type { WritingDraft } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";
import { isSubmitKey } from "../shell/shortcuts";
import { Button, IconButton } from "../ui/button";
import { TextBox } from "../ui/text-box";
import { useFocusRequest } from "../ui/use-focus-request";

type WrittenCall = WritingDraft["calls"][number];

/** A call of the tool that is open in Tools, with arguments to start from. */
async function starterCall(): Promise<WrittenCall> {
  const { tools } = currentSession();
  const tool = tools.find(({ id }) => id === useView.getState().toolId) ?? tools[0];
  const { name = "", parameters = "{}" } = (tool && readDefinition(tool.definition).definition) ?? {};
  return { name, argumentsText: await workerRunner.check("sampleArguments", parameters).catch(() => "{}") };
}

export function WritingForm({ draft }: { draft: WritingDraft }): ReactNode {
  const { text, calls } = draft;
  const busy = useLoop((loop) => loop.busy);
  const namesId = useId();
  const form = useRef<HTMLFieldSetElement>(null);
  useFocusRequest(writingFocus(draft), () => {
    const boxes = [...(form.current?.querySelectorAll("textarea") ?? [])];
    return boxes.find(({ value }) => value) ?? boxes[0];
  });

  const change = (changed: (latest: WritingDraft) => Partial<WritingDraft>): void =>
    updateSession((session) => {
      const latest = writingDraft(session, draft);
      return latest ? withWriting(session, { ...latest, ...changed(latest) }) : session;
    });
  const addCall = async (): Promise<void> => {
    const call = await starterCall();
    change((latest) => ({ calls: [...latest.calls, call] }));
  };
  const cannotSubmit = busy || (text.trim() === "" && calls.length === 0);
  const submit = (): void => updateSession((session) => submitWriting(session, draft));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isSubmitKey(event) && !cannotSubmit) submit();
  };
  const removeCall = (position: number): void => {
    change(() => ({ calls: calls.toSpliced(position, 1) }));
    showToast("Removed the call.", () =>
      change((latest) => ({ calls: latest.calls.toSpliced(position, 0, calls[position] as WrittenCall) })),
    );
  };
  return (
    <fieldset ref={form} aria-label="Write the model's turn" onKeyDown={onKeyDown} className="min-w-0 space-y-2">
      <TextBox
        aria-label="What the model says"
        placeholder="What the model says, if anything"
        data-submits
        value={text}
        onText={(typed) => change(() => ({ text: typed }))}
        className="control field-sizing-content block max-h-64 min-h-9 text-base"
      />
      {calls.map((call, position) => (
        <CallFields
          // biome-ignore lint/suspicious/noArrayIndexKey: a call that is being written has no other identity
          key={position}
          call={call}
          number={position + 1}
          namesId={namesId}
          onChange={(changed) => change(() => ({ calls: calls.with(position, changed) }))}
          onRemove={() => removeCall(position)}
        />
      ))}
      <ToolNames id={namesId} />
      <div className="flex flex-wrap gap-2">
        <Button tone="primary" unavailable={cannotSubmit} onClick={submit} title="Ctrl/⌘ + Enter">
          {draft.edits === undefined ? "Add the turn" : "Use on a new branch"}
        </Button>
        <Button onClick={addCall}>
          <Plus aria-hidden size={14} /> Add a call
        </Button>
        <Button onClick={() => updateSession((session) => withoutWriting(session, draft))}>Cancel</Button>
      </div>
    </fieldset>
  );
}

interface CallFieldsProps {
  call: WrittenCall;
  number: number;
  namesId: string;
  onChange(call: WrittenCall): void;
  onRemove(): void;
}

function CallFields({ call, number, namesId, onChange, onRemove }: CallFieldsProps): ReactNode {
  return (
    <div className="space-y-2 rounded-lg border bg-sunken p-2">
      <div className="flex items-center gap-1">
        <input
          aria-label={`Tool of call ${number}`}
          placeholder="Tool name"
          list={namesId}
          spellCheck={false}
          data-submits
          value={call.name}
          onChange={({ target }) => onChange({ ...call, name: target.value })}
          className="control h-8 font-mono"
        />
        <IconButton icon={Trash2} label={`Remove call ${number}`} onClick={onRemove} />
      </div>
      <TextBox
        aria-label={`Arguments of call ${number}`}
        placeholder="Arguments, as the model would write them, right or wrong"
        spellCheck={false}
        data-submits
        value={call.argumentsText}
        onText={(argumentsText) => onChange({ ...call, argumentsText })}
        className="control code field-sizing-content block max-h-64 min-h-14 text-[12.5px]!"
      />
    </div>
  );
}

const ToolNames = memo(function ToolNames({ id }: { id: string }): ReactNode {
  const tools = useSession(({ session }) => session.tools);
  const names = new Set(tools.map(({ definition }) => toolLabel(definition)));
  return (
    <datalist id={id}>
      {[...names].map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
});
