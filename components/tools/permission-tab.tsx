import type { ReactNode } from "react";
import { changeTool, toolWithId } from "@/lib/browser/tool-actions";
import type { Permission, Tool } from "@/lib/session/types";
import { Field } from "../ui/field";
import { TextBox } from "../ui/text-box";
import { CONDITION_HINT, ConditionField } from "./condition-field";
import { Hint } from "./hint";
import { OrderedList } from "./ordered-list";
import { starterCondition } from "./starters";

const ALLOWED: Permission = { mode: "allow", reason: "", rules: [] };
const MODES = [
  { mode: "allow", name: "Allow", effect: "Calls are answered without asking." },
  { mode: "ask", name: "Ask", effect: "Each call waits for your approval." },
  { mode: "deny", name: "Deny", effect: "Each call gets a denial as its result." },
] as const;
const REASON_BOX = "control field-sizing-content block max-h-40 resize-none";

export function PermissionTab({ tool }: { tool: Tool }): ReactNode {
  const permission = tool.permission ?? ALLOWED;
  const update = (change: (before: Permission) => Partial<Permission>): void => {
    const before = toolWithId(tool.id)?.permission ?? ALLOWED;
    changeTool(tool.id, { permission: { ...before, ...change(before) } });
  };
  return (
    <div className="min-h-0 overflow-y-auto">
      <div className="space-y-3 border-b p-3.5">
        <fieldset aria-label="Permission" className="space-y-2">
          {MODES.map(({ mode, name, effect }) => (
            <label key={mode} className="flex cursor-pointer items-center gap-2 text-sm">
              <input
                type="radio"
                name="permission"
                aria-label={name}
                checked={permission.mode === mode}
                onChange={() => update(() => ({ mode }))}
              />
              <span className="w-10 shrink-0 font-medium">{name}</span>
              <span className="text-muted text-xs">{effect}</span>
            </label>
          ))}
        </fieldset>
        {permission.mode === "deny" && (
          <Field label="Reason" hint="The model reads this. Say what it can do instead.">
            {(control) => (
              <TextBox
                {...control}
                rows={1}
                value={permission.reason}
                onText={(reason) => update(() => ({ reason }))}
                className={REASON_BOX}
              />
            )}
          </Field>
        )}
      </div>
      <div className="space-y-2.5 p-3.5">
        <div className="space-y-1">
          <h3 className="font-medium text-sm">Deny by argument</h3>
          <Hint>
            A call can be valid and still not allowed. One that meets a rule is denied, whatever is chosen above.
          </Hint>
        </div>
        <OrderedList
          noun="rule"
          items={permission.rules}
          update={(change) => update(({ rules }) => ({ rules: change(rules) }))}
          newItem={() => ({ when: starterCondition(tool), reason: "" })}
        >
          {(rule, name, change) => (
            <>
              <ConditionField
                name={name}
                when={rule.when}
                definition={tool.definition}
                onChange={(when) => change({ when })}
              />
              <TextBox
                aria-label={`Reason of ${name}`}
                placeholder="The reason that the model is given"
                rows={1}
                value={rule.reason}
                onText={(reason) => change({ reason })}
                className={REASON_BOX}
              />
            </>
          )}
        </OrderedList>
        {permission.rules.length > 0 && <Hint>{CONDITION_HINT}</Hint>}
      </div>
    </div>
  );
}
