import { Plus, Sparkles } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { changeSettings } from "@/lib/browser/connection-actions";
import { changeContract } from "@/lib/browser/mock-actions";
import type { ContractRow, Tool } from "@/lib/session/types";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Notice, Sentence } from "../../ui/notice";
import { Segments } from "../../ui/segments";
import { Hint } from "../hint";
import type { UpdateList } from "../list-edits";
import { RowView } from "./contract-row";
import { summaryOf } from "./contract-summary";
import { addSuggestedRows } from "./suggest";
import { useContract } from "./use-contract";

const POLICIES = { strict: "Strict", coercing: "Coercing" };

export function ContractTab({ tool }: { tool: Tool }): ReactNode {
  const rows = tool.contract ?? [];
  const contract = useContract(tool);
  const { words, tone } = summaryOf(contract);
  const [isSuggesting, setSuggesting] = useState(false);
  const table = useRef<HTMLTableElement>(null);
  const update: UpdateList<ContractRow> = (change) => changeContract(tool.id, change);

  const addRow = (): void => {
    flushSync(() => update((before) => [...before, { payload: "{}", expected: "accepted" }]));
    const box = table.current?.querySelector<HTMLTextAreaElement>("tr:last-child textarea");
    box?.focus();
    box?.setSelectionRange(1, 1);
  };
  const suggest = (): void => {
    setSuggesting(true);
    addSuggestedRows(tool).finally(() => setSuggesting(false));
  };

  return (
    <>
      <div className="shrink-0 space-y-1.5 border-b px-3.5 py-2.5">
        <div className="-ml-1.5 flex flex-wrap items-center justify-between gap-2">
          <Segments
            label="Validation policy"
            options={POLICIES}
            value={contract.coerces ? "coercing" : "strict"}
            onChange={(policy) => changeSettings({ validation: policy === "coercing" ? policy : undefined })}
          />
          <span role="status" className="flex">
            {rows.length > 0 && <Badge tone={tone}>{words}</Badge>}
          </span>
        </div>
        <Hint>
          {contract.coerces
            ? 'In this session `"3"` becomes `3`, so a row that follows the policy has to be accepted.'
            : 'In this session `"3"` is not `3`, so a row that follows the policy has to be rejected.'}
        </Hint>
        <div className="flex flex-wrap gap-2 pt-0.5">
          <Button unavailable={isSuggesting} onClick={suggest}>
            <Sparkles aria-hidden size={14} /> Suggest rows
          </Button>
          <Button onClick={addRow}>
            <Plus aria-hidden size={14} /> Add row
          </Button>
        </div>
        {contract.problem && (
          <Notice role="alert" tone="bad">
            <Sentence>{contract.problem}</Sentence>
          </Notice>
        )}
      </div>
      <div className="min-h-0 overflow-y-auto pb-14">
        {rows.length === 0 && (
          <p className="px-3.5 pt-3 text-muted text-sm leading-relaxed">
            List arguments that this tool must accept and must reject. They are checked again whenever you edit the
            schema.
          </p>
        )}
        <table ref={table} aria-label="Contract" className="block">
          <tbody className="block">
            {rows.map((row, position) => (
              <RowView
                // biome-ignore lint/suspicious/noArrayIndexKey: a row has no other identity
                key={position}
                row={row}
                position={position}
                outcome={contract.outcomes[position]}
                update={update}
              />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
