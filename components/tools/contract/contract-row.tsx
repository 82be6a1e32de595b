import clsx from "clsx";
import { Check, Minus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { reasonsForRejecting } from "@/lib/rules/contract";
import { hasFailed, type Verdict } from "@/lib/rules/verdict";
import type { ContractRow } from "@/lib/session/types";
import { IconButton } from "../../ui/button";
import { Sentence } from "../../ui/notice";
import { TextBox } from "../../ui/text-box";
import { changeItem, deleteItem, type UpdateList } from "../list-edits";
import type { RowOutcome } from "./use-contract";

const EXPECTATIONS = { accepted: "Expect accepted", rejected: "Expect rejected", "by-policy": "Follows the policy" };

interface RowViewProps {
  row: ContractRow;
  position: number;
  outcome: RowOutcome | undefined;
  update: UpdateList<ContractRow>;
}

export function RowView({ row, position, outcome, update }: RowViewProps): ReactNode {
  const name = `row ${position + 1}`;
  const fails = outcome?.holds === false;
  return (
    <tr className={clsx("grid grid-cols-[auto_1fr_auto] gap-x-1 border-b py-2 pr-2 pl-3.5", fails && "bg-bad-soft")}>
      <td className="row-span-3 pt-2 pr-1">
        <Mark outcome={outcome} />
      </td>
      <td className="col-span-2 min-w-0 pr-1.5">
        <TextBox
          aria-label={`Payload of ${name}`}
          spellCheck={false}
          rows={1}
          value={row.payload}
          onText={(payload) => changeItem(update, position, { payload })}
          className="control code field-sizing-content block max-h-40 resize-none border-line! px-2! py-1! text-[12.5px]!"
        />
      </td>
      <td className="pt-1">
        <select
          aria-label={`Expectation of ${name}`}
          value={row.expected}
          onChange={({ target }) => changeItem(update, position, { expected: target.value as ContractRow["expected"] })}
          className="field-sizing-content h-6 cursor-pointer rounded-md px-1 text-muted text-xs hover:bg-raised hover:text-ink"
        >
          {Object.entries(EXPECTATIONS).map(([value, words]) => (
            <option key={value} value={value} className="bg-surface text-ink">
              {words}
            </option>
          ))}
        </select>
      </td>
      <td className="pt-1">
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => deleteItem(update, position, name)} />
      </td>
      <td
        className={clsx("wrap-anywhere col-span-2 min-h-5 px-2 text-xs leading-5", fails ? "text-bad" : "text-muted")}
      >
        {outcome && <Outcome verdict={outcome.verdict} fails={fails} />}
      </td>
    </tr>
  );
}

function Mark({ outcome }: { outcome: RowOutcome | undefined }): ReactNode {
  if (!outcome) return <Minus role="img" aria-label="Not checked" size={14} className="text-muted" />;
  if (outcome.holds) return <Check role="img" aria-label="As expected" size={14} className="text-good" />;
  return <X role="img" aria-label="Not as expected" size={14} className="text-bad" />;
}

function Outcome({ verdict, fails }: { verdict: Verdict; fails: boolean }): ReactNode {
  const isRejected = hasFailed(verdict);
  const conversions = verdict.conversions.map(
    ({ from, to }) => `\`${from}\` ${to === undefined ? "is left out" : `becomes \`${to}\``}.`,
  );
  return (
    <>
      <span className={clsx("font-medium", !fails && "text-ink")}>{isRejected ? "Rejected." : "Accepted."}</span>{" "}
      <Sentence>{[...reasonsForRejecting(verdict), ...conversions].join(" ")}</Sentence>
    </>
  );
}
