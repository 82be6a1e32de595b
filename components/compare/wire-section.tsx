import clsx from "clsx";
import type { ReactNode } from "react";
import type { Row } from "@/lib/compare/compare";
import { CodeView } from "../ui/code-view";

const SIDES = ["left", "right"];

/** Two shapes of one exchange differ nearly everywhere, so nothing in them is marked. */
export function WireSection({ rows }: { rows: Row[] }): ReactNode {
  return (
    <tbody className="border-t border-dashed">
      {rows.map(({ label, sides }) => (
        <tr key={label} className="align-top sm:first:*:pt-2 sm:last:*:pb-2">
          <th scope="row" className="py-1 pr-2 text-left font-normal text-muted text-xs leading-5">
            {label}
          </th>
          {SIDES.map((side, position) => (
            <td
              key={side}
              className={clsx("min-w-0 grow py-1 sm:px-2", label === "Tokens" ? "basis-16" : "basis-full")}
            >
              {label === "Tokens" ? (
                sides[position]
              ) : (
                <>
                  <p className="pb-0.5 text-muted text-xs sm:hidden">Of the {side} branch</p>
                  <CodeView
                    label={`${label}, ${side}`}
                    text={sides[position] ?? ""}
                    className="h-52 rounded-md border bg-sunken"
                  />
                </>
              )}
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
}
