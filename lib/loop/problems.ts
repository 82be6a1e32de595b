import type { Span } from "@/lib/json/span";
import type { Finding, Fix } from "@/lib/rules/finding";
import { checkResponse } from "@/lib/rules/stream/check-response";
import { findLeakedCalls } from "@/lib/rules/text/leaked-calls";
import { textCallingOf } from "@/lib/session/calling";
import { forcesCall } from "@/lib/session/settings";
import { branchTo, isAssistant } from "@/lib/session/tree";
import type { AssistantTurn, Session } from "@/lib/session/types";
import { spokenText } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { conversationOf } from "./conversation";
import type { Runner } from "./runner";
import { judgeCall, judgeResult, toolsOffered } from "./verdicts";

export interface Problem {
  finding: Finding;
  /** A `conversation` finding is about a call too, in the light of what came before it. */
  about: "call" | "conversation" | "result" | "turn" | "request";
  turn?: number;
  /** The position of its call among the turn's. */
  index?: number;
  /** The name of the tool whose definition it is about. */
  tool?: string;
  /** Where it is in the paste. */
  span?: Span;
  /** Of the request that the branch was reviewed as. */
  fix?: Fix;
}

/** The findings on the visible branch's turns, calls and results, in its order. */
export async function findProblems(runner: Runner, session: Session): Promise<Problem[]> {
  const onTurns = branchTo(session.turns, session.head)
    .filter(isAssistant)
    .flatMap((turn) =>
      turnFindings(session.texts, turn).map((finding): Problem => ({ finding, about: "turn", turn: turn.id })),
    );
  const problems = [...onTurns, ...(await callProblems(runner, session))];
  return problems.sort((a, b) => (a.turn ?? 0) - (b.turn ?? 0));
}

const knownFindings = new WeakMap<AssistantTurn, Finding[]>();

/** On the response as a whole, apart from its calls. */
export function turnFindings(texts: readonly string[], turn: AssistantTurn): Finding[] {
  const findings = knownFindings.get(turn) ?? checkTurn(texts, turn);
  knownFindings.set(turn, findings);
  return findings;
}

function checkTurn(texts: readonly string[], turn: AssistantTurn): Finding[] {
  const offered = [...toolsOffered(texts, turn).keys()];
  const toolNames = offered.length > 0 ? offered : undefined;
  const reading = readingOf(turn);
  if (turn.kind !== "model") return findLeakedCalls(spokenText(reading), toolNames).findings;
  const { response, ending } = turn.exchange;
  // How a response ended that we cut off ourselves says nothing about its server.
  if (!response || (ending.kind !== "complete" && ending.kind !== "dropped")) return [];
  const { wire } = turn.setup.connection;
  const frameCount = response.frameTimes.length;
  return checkResponse({
    wire,
    reading,
    frameCount,
    status: response.status || undefined,
    toolNames,
    isForced: forcesCall(turn.setup.settings),
    calling: textCallingOf(turn.setup.settings),
  });
}

async function callProblems(runner: Runner, session: Session): Promise<Problem[]> {
  const { items, calls } = conversationOf(session);
  if (calls.size === 0) return [];
  // Nothing after the last call bears on a call, and that is where a huge result tends to be.
  const upToLastCall = items.slice(0, items.findLastIndex(({ kind }) => kind === "call") + 1);
  const inContext = new Map<number, Finding[]>();
  for (const finding of await runner.check("conversation", upToLastCall)) {
    inContext.set(finding.item, [...(inContext.get(finding.item) ?? []), finding]);
  }
  const perCall = [...calls].map(async ([position, placed]) => {
    const { result, call, key } = placed;
    const place = (about: Problem["about"], findings: Finding[] = []): Problem[] =>
      findings.map((finding) => ({ finding, about, ...key }));
    const { findings } = await judgeCall(runner, session, placed, result);
    const isByHand = placed.turn.kind === "written";
    // A hint adds nothing about a value that a person wrote, or that is already known to be at fault.
    const isNews = ({ severity, path }: Finding): boolean =>
      severity !== "hint" || !(isByHand || findings.some((other) => String(other.path) === String(path)));
    return [
      ...place("call", findings),
      ...place("conversation", inContext.get(position)?.filter(isNews)),
      ...place("result", result && (await judgeResult(runner, session, result, call.name)).findings),
    ];
  });
  return (await Promise.all(perCall)).flat();
}
