import { Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "@/lib/browser/session-store";
import { parseTyped } from "@/lib/json/source";
import { toolNamed } from "@/lib/loop/results";
import type { ExpectedArgument, ExpectedCall, Tool } from "@/lib/session/types";
import { readAccepted } from "@/lib/trials/expect/arguments";
import { withKind } from "@/lib/trials/expect/make-test";
import { readDefinition } from "@/lib/wire/tool-definition";
import { changeItem, type UpdateList } from "../../tools/list-edits";
import { Button, IconButton } from "../../ui/button";
import { Checkbox } from "../../ui/field";
import { Menu } from "../../ui/menu";
import { Sentence } from "../../ui/notice";
import { TextBox } from "../../ui/text-box";

const KINDS = { exact: "is exactly", "one-of": "is one of", present: "is present", valid: "is valid, if given" };

interface CallEditorProps {
  call: ExpectedCall;
  position: number;
  update: UpdateList<ExpectedCall>;
}

export function CallEditor({ call, position, update }: CallEditorProps): ReactNode {
  const tool = useSession(({ session }) => toolNamed(session.tools, call.name));
  const changeArguments: UpdateList<ExpectedArgument> = (edit) =>
    changeItem(update, position, { arguments: edit(call.arguments) });
  const unlisted = declaredNames(tool).filter((name) => !call.arguments.some((argument) => argument.name === name));
  const add = (name: string): void => changeArguments((listed) => [...listed, { name, kind: "present", value: "" }]);
  return (
    <fieldset
      aria-label={`Expected call ${position + 1}`}
      className="min-w-0 space-y-1 rounded-md border py-1.5 pr-1.5 pl-3"
    >
      <div className="flex items-center justify-between gap-2">
        <span className="truncate font-medium font-mono text-sm">{call.name}</span>
        <IconButton
          icon={Trash2}
          label="Remove the call"
          onClick={() => update((calls) => calls.toSpliced(position, 1))}
        />
      </div>
      {!tool?.enabled && (
        <p className="text-warn text-xs">No tool of this name is switched on, so the test will fail.</p>
      )}
      {call.arguments.map((argument, at) => (
        <ArgumentRow key={argument.name} argument={argument} position={at} update={changeArguments} />
      ))}
      <div className="flex min-h-6 flex-wrap items-center justify-between gap-x-3">
        <Checkbox
          checked={call.allowsOthers ?? false}
          onChange={(allows) => changeItem(update, position, { allowsOthers: allows || undefined })}
        >
          <span className="text-muted text-xs">Allow other valid arguments</span>
        </Checkbox>
        {unlisted.length > 0 && (
          <Menu items={unlisted.map((label) => ({ label, onChoose: () => add(label) }))}>
            <Button tone="small">
              <Plus aria-hidden size={14} />
              Add an argument
            </Button>
          </Menu>
        )}
      </div>
    </fieldset>
  );
}

function declaredNames(tool: Tool | undefined): string[] {
  const parameters = tool && readDefinition(tool.definition).definition?.parameters;
  const properties = parseTyped(parameters ?? "{}").source?.at("properties");
  return [...new Map(properties?.members).keys()];
}

interface ArgumentRowProps {
  argument: ExpectedArgument;
  position: number;
  update: UpdateList<ExpectedArgument>;
}

function ArgumentRow({ argument, position, update }: ArgumentRowProps): ReactNode {
  const { name, kind, value } = argument;
  const { problem } = readAccepted(argument);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-start gap-x-2 gap-y-1 sm:grid-cols-[8rem_auto_minmax(0,1fr)_auto]">
      <span title={name} className="truncate font-mono text-xs leading-7">
        {name}
      </span>
      <select
        aria-label={`Expectation of ${name}`}
        value={kind}
        onChange={({ target }) => changeItem(update, position, withKind(argument, target.value as typeof kind))}
        className="h-7 cursor-pointer rounded-md bg-surface px-1 text-muted text-xs hover:bg-raised hover:text-ink"
      >
        {Object.entries(KINDS).map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
      <div className="max-sm:order-last max-sm:col-span-3 max-sm:empty:hidden">
        {(kind === "exact" || kind === "one-of") && (
          <TextBox
            aria-label={`Expected ${name}`}
            aria-invalid={problem !== undefined}
            spellCheck={false}
            rows={1}
            value={value}
            onText={(typed) => changeItem(update, position, { value: typed })}
            className="control code field-sizing-content block max-h-40 resize-none px-2! py-[3px]! text-[12.5px]!"
          />
        )}
        {problem && (
          <p className="pt-0.5 text-bad text-xs">
            <Sentence>{problem}</Sentence>
          </p>
        )}
      </div>
      <IconButton
        icon={X}
        label={`Remove ${name}`}
        className="mt-0.5"
        onClick={() => update((listed) => listed.toSpliced(position, 1))}
      />
    </div>
  );
}
