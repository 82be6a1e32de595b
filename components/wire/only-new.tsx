import { type ReactNode, useMemo } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { indentJson } from "@/lib/json/indent";
import { asCode, counted, listOf } from "@/lib/schema/wording";
import { requestText } from "@/lib/session/request-text";
import { branchTo } from "@/lib/session/tree";
import { type RequestNews, requestNews } from "@/lib/wire/request-news";
import { Sentence } from "../ui/notice";
import { CopyableCode } from "./copyable-code";

/** A request without what the one before it on the branch had already sent. */
export function OnlyNew({ body, after }: { body: string; after: number | null }): ReactNode {
  const { shown, words } = useMemo(() => {
    const { turns } = currentSession();
    const previous = branchTo(turns, after).findLast((turn) => turn.kind === "model");
    if (!previous) return { shown: indentJson(body), words: "This is the first request, so all of it is new." };
    const news = requestNews(requestText(turns, previous), body);
    return { shown: indentJson(news.text), words: wordsFor(news) };
  }, [body, after]);
  return (
    <>
      <p className="shrink-0 border-b px-3.5 py-1.5 text-muted text-xs leading-relaxed">
        <Sentence>{words}</Sentence>
      </p>
      <CopyableCode label="New in this request" shown={shown} copyLabel="Copy what is new" copied={shown} />
    </>
  );
}

function wordsFor({ unchanged, removed, repeated }: RequestNews): string {
  const again = unchanged.map(asCode);
  if (repeated?.count) {
    const items = repeated.count === 1 ? "item" : counted(repeated.count, "item");
    again.push(`the first ${items} of ${asCode(repeated.field)}`);
  }
  const sentences = [
    again.length > 0 ? `Sent again unchanged, and not shown: ${listOf(again, "and")}.` : "Nothing is as it was before.",
    repeated?.rewrites && "The history was not only added to: an earlier item has changed.",
    removed.length > 0 && `No longer sent: ${listOf(removed.map(asCode), "and")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
