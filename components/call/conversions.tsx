import type { ReactNode } from "react";
import type { Conversion } from "@/lib/rules/verdict";
import { clipped, counted } from "@/lib/schema/wording";
import { JsonText } from "../ui/json-text";
import { Notice } from "../ui/notice";

const MOST_LISTED = 20;
const LONGEST_VALUE = 120;

export function Conversions({ conversions }: { conversions: Conversion[] }): ReactNode {
  if (conversions.length === 0) return null;
  return (
    <Notice>
      <p className="text-muted text-xs">Converted for the tool. The history keeps what the model wrote.</p>
      <ul aria-label="Conversions" className="code">
        {conversions.slice(0, MOST_LISTED).map(({ path, from, to }) => (
          <li key={JSON.stringify([path, from])}>
            <span className="text-key">{path.join(".")}</span> <JsonText text={clipped(from, LONGEST_VALUE)} />{" "}
            <span className="font-sans text-muted">{to === undefined ? "is left out" : "becomes"}</span>{" "}
            <JsonText text={clipped(to ?? "", LONGEST_VALUE)} />
          </li>
        ))}
      </ul>
      {conversions.length > MOST_LISTED && (
        <p className="text-muted text-xs">and {counted(conversions.length - MOST_LISTED, "other value")}</p>
      )}
    </Notice>
  );
}
