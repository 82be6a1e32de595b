import { Plus } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import { changeTests, showStartOf } from "@/lib/browser/test-actions";
import { useTests } from "@/lib/browser/test-store";
import { offeredDefinitions } from "@/lib/session/tree";
import type { ExpectedCall, Test } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { changeItem, deleteItem, type UpdateList } from "../../tools/list-edits";
import { Button } from "../../ui/button";
import { Checkbox, Field } from "../../ui/field";
import { Menu } from "../../ui/menu";
import { TextBox } from "../../ui/text-box";
import { CallEditor } from "./call-editor";

export function TestEditor({ test, position }: { test: Test; position: number }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const editor = useRef<HTMLDivElement>(null);
  useEffect(() => void editor.current?.scrollIntoView({ block: "nearest" }), []);
  const change = (fields: Partial<Test>): void => changeItem(changeTests, position, fields);
  const changeCalls: UpdateList<ExpectedCall> = (edit) => change({ calls: edit(test.calls) });
  const remove = (): void => {
    useTests.setState({ editing: undefined });
    deleteItem(changeTests, position, "the test");
  };
  return (
    <div ref={editor} className="space-y-3 px-3 pt-1 pb-3 sm:pl-[34px]">
      <Field label="Name">
        {(control) => (
          <input
            {...control}
            value={test.name}
            onChange={({ target }) => change({ name: target.value })}
            className="control h-8"
          />
        )}
      </Field>
      <div className="space-y-1.5">
        <p className="font-medium text-sm">
          {test.calls.length === 0 ? "The model calls no tool" : "The model makes these calls, in any order"}
        </p>
        {test.calls.map((call, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a call is known by its position, and holds no state
          <CallEditor key={at} call={call} position={at} update={changeCalls} />
        ))}
        <AddCall onAdd={(name) => changeCalls((calls) => [...calls, { name, arguments: [], allowsOthers: true }])} />
      </div>
      <Checkbox
        checked={test.outcome !== undefined}
        onChange={(isOn) => change({ outcome: isOn ? { contains: [] } : undefined })}
      >
        Finish the loop on mocks, and check the answer
      </Checkbox>
      {test.outcome && (
        <Field label="The answer contains" hint="One text on each line, in upper or lower case.">
          {(control) => (
            <TextBox
              {...control}
              rows={2}
              value={test.outcome?.contains.join("\n") ?? ""}
              onText={(text) => change({ outcome: { contains: text.split("\n") } })}
              className="control field-sizing-content block max-h-40 min-h-8 resize-none py-1.5"
            />
          )}
        </Field>
      )}
      <div className="-mx-1.5 flex justify-between">
        <Button tone="small" unavailable={busy} onClick={() => showStartOf(test)}>
          Show where it starts
        </Button>
        <Button tone="small" onClick={remove}>
          Delete the test
        </Button>
      </div>
    </div>
  );
}

function AddCall({ onAdd }: { onAdd(name: string): void }): ReactNode {
  const tools = useSession(({ session }) => session.tools);
  const names = [...new Set(offeredDefinitions({ tools }).map(toolLabel))];
  if (names.length === 0) return null;
  return (
    <Menu items={names.map((label) => ({ label, onChoose: () => onAdd(label) }))}>
      <Button tone="small" className="-ml-1.5">
        <Plus aria-hidden size={14} />
        Expect a call
      </Button>
    </Menu>
  );
}
