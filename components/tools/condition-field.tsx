import { type ReactNode, useId, useMemo } from "react";
import { readCondition } from "@/lib/json/condition";
import { undeclaredName } from "@/lib/schema/undeclared-name";
import { readDefinition } from "@/lib/wire/tool-definition";
import { Sentence } from "../ui/notice";
import { TextBox } from "../ui/text-box";

export const CONDITION_HINT =
  'A condition names some arguments: `{"city": "Paris"}` or `{"amount": {"$gt": 100}}`. It can also use `$gte`, `$lt`, `$lte`, `$eq`, `$in`, `$not`, `$regex`, `$contains` and `$exists`.';

interface ConditionFieldProps {
  /** Of the case or rule. */
  name: string;
  when: string;
  /** Of its tool. */
  definition: string;
  onChange(when: string): void;
}

export function ConditionField({ name, when, definition, onChange }: ConditionFieldProps): ReactNode {
  const problemId = useId();
  const { problem, source } = useMemo(() => readCondition(when), [when]);
  const parameters = readDefinition(definition).definition?.parameters;
  const stray = source && parameters && undeclaredName(source, parameters);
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
      {stray && (
        <p id={problemId} className="wrap-anywhere text-warn text-xs">
          <Sentence>{`The tool has no \`${stray.at(-1)}\` there. Operators begin with \`$\`, and a nested name is written \`{"user": {"id": 7}}\`.`}</Sentence>
        </p>
      )}
    </div>
  );
}
