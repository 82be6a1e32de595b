import { indentJson } from "@/lib/json/indent";
import { parseStrict } from "@/lib/json/source";
import { RawJson, writeJson } from "@/lib/json/write";
import { placedCalls } from "@/lib/loop/next-action";
import type { Problem } from "@/lib/loop/problems";
import { targetOfConnection } from "@/lib/loop/target";
import { ownersOf } from "@/lib/models/compose/write-history";
import { setupDrift } from "@/lib/models/setup-drift";
import { requestText } from "@/lib/session/request-text";
import { branchTo, isAssistant, offeredDefinitions, pasteOnBranch } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { importedParts } from "@/lib/wire/imported-parts";
import { callsOf } from "@/lib/wire/reading";
import { toolLabel } from "@/lib/wire/tool-definition";
import { writtenBranch } from "./landing/land";
import { isRecorded } from "./recording/conversations";
import type { Review, Source } from "./review";

/**
 * What to review for the visible branch: the paste, for as long as the branch is exactly that, and afterwards the
 * history that it would send. A branch with nothing imported in it was written by Toolfiddle, and needs no review.
 */
export function sourceOf(session: Session): Source | undefined {
  const { connection, turns, head, baseRequest } = session;
  const paste = pasteOnBranch(session);
  const target = targetOfConnection(connection);
  const isSameTarget = paste && JSON.stringify(targetOfConnection(paste.setup.connection)) === JSON.stringify(target);
  if (paste?.leaf === head && isSameTarget && setupDrift(session, paste).length === 0) {
    return { kind: "paste", text: paste.text, exchange: paste.exchange, withoutResponse: paste.withoutResponse };
  }
  const last = turns[head ?? -1];
  // An app may drop or change what a model said, which only its own request shows.
  if (isRecorded(last) && last.setup.connection.wire === connection.wire) {
    return { kind: "body", text: requestText(turns, last), wire: connection.wire, target };
  }
  if (!branchTo(turns, head).some((turn) => "imported" in turn)) return undefined;
  const { wire } = connection;
  const base = baseRequest?.wire === wire ? parseStrict(baseRequest.body).source?.rawMembers : undefined;
  const items = writtenBranch(session, wire).flatMap((entry) => entry.items.map((item) => new RawJson(item)));
  const text = indentJson(writeJson({ ...base, tools: undefined, [HISTORY_FIELDS[wire]]: items }));
  return { kind: "body", text, wire, target };
}

/** A review's findings, at the turns and calls that they are about. */
export function problemsOf(session: Session, source: Source, { wire, findings }: Review): Problem[] {
  const entries = writtenBranch(session, wire);
  const offered = offeredDefinitions(session);
  const owners = ownersOf(entries);
  const items = entries.flatMap((entry) => entry.items);
  const callsBefore = (item: number): number => {
    let first = item;
    while (first > 0 && owners[first - 1] === owners[item]) first--;
    return callsOf({ parts: importedParts(wire, items.slice(first, item)) }).length;
  };
  return findings.map(({ item, tool, call, isInResponse, span, pointer, ...finding }): Problem => {
    const definition = offered[tool ?? -1];
    const place = {
      tool: definition && toolLabel(definition),
      span: source.kind === "paste" ? span : undefined,
      fix: finding.fix,
    };
    const isOnResponse = isInResponse && item === undefined;
    const turn = session.turns[(isOnResponse ? session.head : owners[item ?? -1]) ?? -1];
    if (!turn) return { finding, about: "request", ...place };
    if (finding.rule.startsWith("result/") && turn.kind === "result")
      return { finding, about: "result", ...turn.call, ...place };
    const index = call && call.index + (item === undefined ? 0 : callsBefore(item));
    if (index === undefined || !isAssistant(turn) || !placedCalls(turn)[index]) {
      return { finding, about: "turn", turn: turn.id, ...place };
    }
    const isOfCall = finding.rule.startsWith("arguments/") && finding.severity !== "hint";
    return {
      finding: { ...finding, path: call?.path },
      about: isOfCall ? "call" : "conversation",
      turn: turn.id,
      index,
      ...place,
    };
  });
}
