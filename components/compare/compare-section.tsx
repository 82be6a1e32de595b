import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { differs, type Row, type Section } from "@/lib/compare/compare";
import { diffTexts } from "@/lib/compare/text-diff";
import { Stretches } from "./stretches";
import { WireSection } from "./wire-section";

const MOST_ROWS = 250;

export const CompareSection = memo(function CompareSection({
  section: { kind, rows },
}: {
  section: Section;
}): ReactNode {
  if (kind === "wire") return <WireSection rows={rows} />;
  return (
    <tbody className={clsx("border-t", kind === "call" && "border-dashed")}>
      {kind === "setup" && (
        <tr>
          <th scope="rowgroup" colSpan={3} className="pt-2 text-left font-semibold text-xs">
            Set-up
          </th>
        </tr>
      )}
      {rows.slice(0, MOST_ROWS).map((row, position) => (
        <CompareRow
          // biome-ignore lint/suspicious/noArrayIndexKey: an argument may be named like another row
          key={position}
          row={row}
          isFirst={position === 0 && kind !== "setup"}
          isCode={kind === "call" || kind === "setup"}
        />
      ))}
      {rows.length > MOST_ROWS && (
        <tr>
          <td colSpan={3} className="pb-2 text-muted text-xs">
            and {rows.length - MOST_ROWS} more
          </td>
        </tr>
      )}
    </tbody>
  );
});

function CompareRow({ row, isFirst, isCode }: { row: Row; isFirst: boolean; isCode: boolean }): ReactNode {
  const [left, right] = row.sides;
  const isDifferent = differs(row);
  return (
    <tr
      data-differs={isDifferent ? "" : undefined}
      className="align-baseline sm:first:*:pt-2 sm:last:*:pb-2 max-sm:py-1"
    >
      <th
        scope="row"
        className={clsx(
          "wrap-anywhere py-0.5 pr-2 text-left text-xs",
          isFirst ? "font-semibold" : "font-normal text-muted",
        )}
      >
        {row.label}
        {isDifferent && <span className="sr-only">, differs</span>}
      </th>
      {diffTexts(left ?? "", right ?? "").map((stretches, side) => (
        <td
          key={side === 0 ? "left" : "right"}
          className={clsx(
            "wrap-anywhere min-w-0 grow basis-16 whitespace-pre-wrap py-0.5 pr-2 sm:pl-2",
            isCode && "code",
            !isDifferent && "text-muted",
          )}
        >
          {row.sides[side] === undefined ? (
            <span className="font-sans text-muted">
              –<span className="sr-only">none</span>
            </span>
          ) : (
            <Stretches stretches={stretches} />
          )}
        </td>
      ))}
    </tr>
  );
}
