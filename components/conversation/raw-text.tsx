import { type ReactNode, useMemo } from "react";
import type { WireId } from "@/lib/session/types";
import { readResponse } from "@/lib/wire/reader";
import { type Reading, spokenText } from "@/lib/wire/reading";
import { CodeView } from "../ui/code-view";

/** The model's text before anything was parsed out of it. */
export function RawText({ wire, reading }: { wire: WireId; reading: Reading }): ReactNode {
  const text = useMemo(() => spokenText(readResponse(wire, reading.assembled)), [wire, reading]);
  return (
    <details open className="rounded-lg border bg-sunken">
      <summary className="px-3 py-1.5 text-muted text-xs">What the model wrote</summary>
      <CodeView label="What the model wrote" text={text} isPlain className="-mt-2 max-h-40" />
    </details>
  );
}
