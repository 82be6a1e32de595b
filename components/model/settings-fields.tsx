import { type ReactNode, useState } from "react";
import { changeSettings } from "@/lib/browser/connection-actions";
import { setSessionFields, useSession } from "@/lib/browser/session-store";
import { extraBodyProblem } from "@/lib/models/compose/plan";
import { REASONING_LEVELS } from "@/lib/session/constants";
import { DEFAULT_RUN_LIMIT } from "@/lib/session/limits";
import { wantsLogprobs } from "@/lib/session/settings";
import type { Settings } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { Checkbox, Field } from "../ui/field";
import { KeptFields } from "./kept-fields";
import { RunFields } from "./run-fields";

type Choice<Value> = [label: string, value: Value];

export function SettingsFields(): ReactNode {
  const settings = useSession(({ session }) => session.settings);
  const system = useSession(({ session }) => session.system);
  const tools = useSession(({ session }) => session.tools);
  const isAnthropic = useSession(({ session }) => session.connection.wire === "anthropic");
  const asksLogprobs = useSession(({ session }) => wantsLogprobs(session.settings, session.connection));
  const { toolChoice, extraBody = "" } = settings;
  const names = new Set(tools.filter(({ enabled }) => enabled).map(({ definition }) => toolLabel(definition)));
  if (typeof toolChoice === "object") names.add(toolChoice.name);
  const toolChoices: Choice<Settings["toolChoice"]>[] = [
    ["auto", "auto"],
    ["none", "none"],
    ["required", "required"],
    ...[...names].map((name): Choice<Settings["toolChoice"]> => [`only ${name}`, { name }]),
  ];
  const parallelChoices: Choice<boolean>[] = [
    ["allowed", true],
    ["one at a time", false],
  ];
  const bodyProblem = extraBodyProblem(extraBody);
  return (
    <div className="space-y-3.5">
      <Field label="System prompt">
        {(control) => (
          <textarea
            {...control}
            className="control field-sizing-content block max-h-40 min-h-8"
            placeholder="Unset"
            value={system}
            onChange={({ target }) => setSessionFields({ system: target.value })}
          />
        )}
      </Field>
      <div className="grid grid-cols-2 gap-x-3 gap-y-3.5">
        <ChoiceField
          label="Tool choice"
          choices={toolChoices}
          value={toolChoice}
          onChange={(value) => changeSettings({ toolChoice: value })}
        />
        <ChoiceField
          label="Parallel calls"
          choices={parallelChoices}
          value={settings.parallelCalls}
          onChange={(parallelCalls) => changeSettings({ parallelCalls })}
        />
        <NumberField
          label="Token limit"
          isWhole
          unset={isAnthropic ? "4096, as required" : "Unset"}
          value={settings.maxTokens}
          onChange={(maxTokens) => changeSettings({ maxTokens })}
        />
        <NumberField
          label="Temperature"
          unset="Unset"
          value={settings.temperature}
          onChange={(temperature) => changeSettings({ temperature })}
        />
        <ChoiceField
          label="Reasoning"
          choices={REASONING_LEVELS.map((level): Choice<Settings["reasoning"]> => [level, level])}
          value={settings.reasoning}
          onChange={(reasoning) => changeSettings({ reasoning })}
        />
        <NumberField
          label="Model turns per Run"
          isWhole
          unset={String(DEFAULT_RUN_LIMIT)}
          value={settings.runLimit}
          onChange={(runLimit) => changeSettings({ runLimit })}
        />
        <RunFields />
      </div>
      <Checkbox checked={settings.stream} onChange={(stream) => changeSettings({ stream })}>
        Stream the response
      </Checkbox>
      <Checkbox checked={asksLogprobs} onChange={(logprobs) => changeSettings({ logprobs })}>
        Ask for token probabilities
      </Checkbox>
      <Field
        label="Extra body fields"
        hint="A JSON object, merged into the request last. `null` removes a field."
        problem={bodyProblem && `Cannot be read: ${bodyProblem}.`}
      >
        {(control) => (
          <textarea
            {...control}
            className="control field-sizing-content block max-h-48 min-h-16 font-mono"
            placeholder={'{ "seed": 7 }'}
            spellCheck={false}
            value={extraBody}
            onChange={({ target }) => changeSettings({ extraBody: target.value || undefined })}
          />
        )}
      </Field>
      <KeptFields />
    </div>
  );
}

interface SettingProps<Value> {
  label: string;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

function ChoiceField<Value>({
  label,
  choices,
  value,
  onChange,
}: SettingProps<Value> & { choices: Choice<Value>[] }): ReactNode {
  const [chosen = ""] = choices.find(([, choice]) => JSON.stringify(choice) === JSON.stringify(value)) ?? [];
  return (
    <Field label={label}>
      {(control) => (
        <select
          {...control}
          className="control"
          value={chosen}
          onChange={({ target }) => onChange(choices.find(([name]) => name === target.value)?.[1])}
        >
          <option value="">Unset</option>
          {choices.map(([name]) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

function NumberField({
  label,
  isWhole,
  unset,
  value,
  onChange,
}: SettingProps<number> & { isWhole?: boolean; unset: string }): ReactNode {
  const [typed, setTyped] = useState(value?.toString() ?? "");
  const read = (text: string): number | undefined => {
    const number = isWhole ? Number(text.replace(/[,_ ](?=\d{3})/g, "")) : Number(text.replace(",", "."));
    const isFit = isWhole ? Number.isSafeInteger(number) && number > 0 : Number.isFinite(number);
    return text.trim() && isFit ? number : undefined;
  };
  const isRefused = typed.trim() !== "" && read(typed) === undefined;
  return (
    <Field
      label={label}
      problem={isRefused ? `Not a ${isWhole ? "whole number above 0" : "number"}, so it is unset.` : undefined}
    >
      {(control) => (
        <input
          {...control}
          className="control"
          inputMode={isWhole ? "numeric" : "decimal"}
          placeholder={unset}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            onChange(read(target.value));
          }}
        />
      )}
    </Field>
  );
}
