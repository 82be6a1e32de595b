import type { ReactNode } from "react";
import { CALLING_NAMES } from "@/lib/session/calling";
import type { FullSetup } from "@/lib/session/tree";
import { type Change, type ToolChange, toolChange } from "@/lib/trials/repeat/change";
import { toolLabel } from "@/lib/wire/tool-definition";
import { Checkbox, Field } from "../../ui/field";
import { Sentence } from "../../ui/notice";
import { Segments } from "../../ui/segments";
import { TextBox } from "../../ui/text-box";
import { ConnectionFields } from "./connection-fields";

interface ChangeFieldsProps<Kind = Change> {
  baseline: FullSetup;
  change: Kind;
  onChange(change: Change): void;
}

export function ChangeFields({ baseline, change, onChange }: ChangeFieldsProps): ReactNode {
  switch (change.kind) {
    case "model":
      return (
        <ConnectionFields
          connection={change.connection}
          onChange={(connection) => onChange({ ...change, connection })}
        />
      );
    case "description":
    case "definition":
      return <ToolFields baseline={baseline} change={change} onChange={onChange} />;
    case "strict":
      return (
        <>
          <Checkbox checked={change.isStrict} onChange={(isStrict) => onChange({ ...change, isStrict })}>
            Every tool is strict
          </Checkbox>
          <p className="text-muted text-xs">
            <Sentence>
              This sets `strict` and nothing else. If the provider then wants another schema, add a variant of the
              schema, and set `strict` there.
            </Sentence>
          </p>
        </>
      );
    case "calling":
      return (
        <Segments
          label="Way of calling"
          options={CALLING_NAMES}
          value={change.calling ?? "native"}
          onChange={(way) => onChange({ ...change, calling: way === "native" ? undefined : way })}
        />
      );
    case "present":
      return <p className="text-muted text-xs">Its model, system prompt, tools and settings.</p>;
  }
}

function ToolFields({ baseline, change, onChange }: ChangeFieldsProps<ToolChange>): ReactNode {
  const isDefinition = change.kind === "definition";
  return (
    <div className="grid gap-3 sm:grid-cols-[12rem_1fr]">
      <Field label="Tool">
        {(control) => (
          <select
            {...control}
            className="control font-mono"
            value={change.tool}
            onChange={({ target }) => onChange(toolChange(change.kind, baseline, Number(target.value)))}
          >
            {baseline.definitions.map((text, position) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two tools can have one name, and the list is fixed
              <option key={position} value={position}>
                {toolLabel(text)}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label={isDefinition ? "Definition" : "Description"}>
        {(control) => (
          <TextBox
            {...control}
            className={isDefinition ? "control font-mono text-xs!" : "control"}
            rows={isDefinition ? 10 : 2}
            spellCheck={!isDefinition}
            value={change.text}
            onText={(text) => onChange({ ...change, text })}
          />
        )}
      </Field>
    </div>
  );
}
