import type { ReactNode } from "react";
import { counted } from "@/lib/schema/wording";
import { Sentence } from "../ui/notice";

/** A note can be about one tool, and there can be thousands of tools. */
const MOST_SHOWN = 100;

export function CodeNotes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <div tabIndex={0} className="max-h-[28%] shrink-0 overflow-y-auto border-t">
      <details open className="px-3.5 py-2 text-xs leading-relaxed">
        <summary className="w-fit font-medium">{counted(notes.length, "thing")} to know</summary>
        <ul aria-label="Things to know" className="wrap-anywhere mt-1 list-disc space-y-0.5 pl-4 text-muted">
          {notes.slice(0, MOST_SHOWN).map((note) => (
            <li key={note}>
              <Sentence>{note}</Sentence>
            </li>
          ))}
          {notes.length > MOST_SHOWN && <li>And {counted(notes.length - MOST_SHOWN, "other")}.</li>}
        </ul>
      </details>
    </div>
  );
}
