import { type ReactNode, useMemo } from "react";
import { distinct } from "@/lib/import/openapi/notes";
import type { Api } from "@/lib/import/openapi/read-api";
import { formatCount } from "@/lib/schema/wording";
import { Notice, Sentence } from "../ui/notice";

const MOST_LISTED = 50;

/** What is missing from the tools is in view. What was changed on purpose is a click away. */
export function ApiNotes({ api }: { api: Api }): ReactNode {
  const { faults, changes } = useMemo(() => {
    const all = distinct([...api.notes, ...api.tools.flatMap(({ notes }) => notes)]);
    return {
      faults: all.filter(({ kind }) => kind !== "changed").map(({ message }) => message),
      changes: api.notes.filter(({ kind }) => kind === "changed").map(({ message }) => message),
    };
  }, [api]);
  return (
    <>
      {faults.length > 0 && (
        <Notice role="note" aria-label="Left out" tone="warn" tabIndex={0} className="max-h-28 overflow-y-auto">
          <Sentences sentences={faults} />
        </Notice>
      )}
      {changes.length > 0 && (
        <details className="wrap-anywhere text-muted text-sm leading-relaxed">
          <summary className="w-fit cursor-pointer">What is changed throughout</summary>
          <Sentences sentences={changes} />
        </details>
      )}
    </>
  );
}

function Sentences({ sentences }: { sentences: string[] }): ReactNode {
  const unlisted = sentences.length - MOST_LISTED;
  return (
    <ul>
      {sentences.slice(0, MOST_LISTED).map((sentence) => (
        <li key={sentence}>
          <Sentence>{sentence}</Sentence>
        </li>
      ))}
      {unlisted > 0 && (
        <li>
          <Sentence>{`There are ${formatCount(unlisted)} more, which \`toolfiddle check\` lists.`}</Sentence>
        </li>
      )}
    </ul>
  );
}
