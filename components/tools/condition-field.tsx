import { type ReactNode, useId, useMemo } from "react";
import { readCondition } from "@/lib/json/condition";
import { Sentence } from "../ui/notice";
import { TextBox } from "../ui/text-box";

export const CONDITION_HINT =
  'A condition names some arguments: `{"city": "Paris"}` or `{"amount": {"$gt": 100}}`. It can also use `$gte`, `$lt`, `$lte`, `$eq`, `$in`, `$not`, `$regex`, `$contains` and `$exists`.';

interface ConditionFieldProps {
  /** Of the case or rule. */
  name: string;
  when: string;
  onChange(when: string): void;
}

export function ConditionField({ name, when, onChange }: ConditionFieldProps): ReactNode {
  const problemId = useId();
  const { problem } = useMemo(() => readCondition(when), [when]);
  return (
    <div className="space-y-1">
      <div className="flex items-baseline gap-2">
        <span className="text-muted text-xs">When</span>
        <TextBox
          aria-label={`Condition of ${name}`}
          aria-invalid={problem !== undefined}
          aria-describedby={problemId}
          spellCheck={false}
          rows={1}
          value={when}
          onText={onChange}
          className="control code field-sizing-content block max-h-40 resize-none text-[12.5px]! aria-invalid:border-bad"
        />
      </div>
      {problem && (
        <p id={problemId} className="wrap-anywhere text-bad text-xs">
          <Sentence>{`Cannot be read: ${problem}.`}</Sentence>
        </p>
      )}
    </div>
  );
}
