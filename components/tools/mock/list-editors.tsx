import type { ReactNode } from "react";
import { changeMock } from "@/lib/browser/mock-actions";
import { contentOf, hasContent, NO_CONTENT } from "@/lib/session/result-content";
import type { ResultContent } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { ResultFields } from "../../result/result-fields";
import { Button } from "../../ui/button";
import { CONDITION_HINT, ConditionField } from "../condition-field";
import { Hint } from "../hint";
import { OrderedList } from "../ordered-list";
import { starterCondition } from "../starters";
import type { MockProps } from "./editor-props";

const PASSING_FAILURE: ResultContent = { text: '{"error": "The service is busy. Try again."}', isError: true };
const SUCCESS: ResultContent = { text: '{"ok": true}', isError: false };

export function CasesEditor({ tool, mock }: MockProps): ReactNode {
  const toolName = toolLabel(tool.definition);
  return (
    <div className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3.5">
      <OrderedList
        noun="case"
        items={mock.cases ?? []}
        update={(change) => changeMock(tool.id, ({ cases = [] }) => ({ cases: change(cases) }))}
        newItem={() => ({ when: starterCondition(tool), ...NO_CONTENT })}
      >
        {(item, name, change) => (
          <>
            <ConditionField
              name={name}
              when={item.when}
              definition={tool.definition}
              onChange={(when) => change({ when })}
            />
            <ResultFields label={`Result of ${name}`} toolName={toolName} content={item} onChange={change} />
          </>
        )}
      </OrderedList>
      <Hint>{CONDITION_HINT}</Hint>
      <div className="space-y-2 border-t pt-3">
        <h3 className="font-medium text-xs">
          Otherwise <span className="font-normal text-muted">the fixed value, or the loop waits for you</span>
        </h3>
        <ResultFields
          label="Result otherwise"
          toolName={toolName}
          content={mock}
          onChange={(content) => changeMock(tool.id, () => content)}
        />
      </div>
    </div>
  );
}

export function SequenceEditor({ tool, mock }: MockProps): ReactNode {
  const steps = mock.sequence ?? [];
  const success = hasContent(mock) && !mock.isError ? contentOf(mock) : SUCCESS;
  return (
    <div className="min-h-0 flex-1 space-y-2.5 overflow-y-auto p-3.5">
      <OrderedList
        noun="step"
        items={steps}
        update={(change) => changeMock(tool.id, ({ sequence = [] }) => ({ sequence: change(sequence) }))}
        newItem={() => NO_CONTENT}
      >
        {(step, name, change) => (
          <ResultFields
            label={`Result of ${name}`}
            toolName={toolLabel(tool.definition)}
            content={step}
            onChange={change}
          />
        )}
      </OrderedList>
      {steps.length === 0 && (
        <Button onClick={() => changeMock(tool.id, () => ({ sequence: [PASSING_FAILURE, success] }))}>
          Start with “fail, then succeed”
        </Button>
      )}
    </div>
  );
}
