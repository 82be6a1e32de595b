import { parseStrict, parseTyped } from "@/lib/json/source";
import { placedCalls } from "@/lib/loop/next-action";
import { branchTo } from "@/lib/session/tree";
import type { AssistantTurn, ExpectedArgument, ExpectedCall, Session, Test } from "@/lib/session/types";
import type { Call } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";

const LONGEST_NAME = 60;

/** A test that expects what the turn did. It throws if no conversation comes before the turn. */
export function testFrom({ turns }: Session, turn: AssistantTurn): Test {
  const after = turn.parent;
  if (after === null) throw new Error("A test needs the conversation before the turn, and this one has none.");
  const message = branchTo(turns, after).findLast((earlier) => earlier.kind === "user");
  const name = firstWords(message?.text ?? "");
  return {
    name: name && turns[after]?.kind === "result" ? `${name} (after the results)` : name,
    after,
    calls: placedCalls(turn).map(({ call }) => expectationOf(call)),
  };
}

/** Whole words only, since half of a secret would no longer be recognised when the session is shared. */
function firstWords(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  if (line.length <= LONGEST_NAME) return line;
  const end = line.lastIndexOf(" ", LONGEST_NAME);
  return end < 0 ? "" : `${line.slice(0, end)}…`;
}

/** Of arguments that are no JSON object, nothing can be expected but that they be valid. */
function expectationOf(call: Call): ExpectedCall {
  const { name } = call;
  const { source } = parseStrict(argumentsString(call));
  if (source?.type !== "object") return { name, arguments: [], allowsOthers: true };
  const members = [...new Map(source.members)];
  return { name, arguments: members.map(([key, value]) => ({ name: key, kind: "exact", value: value.compact })) };
}

/** An exact value becomes the first of a list, and back. */
export function withKind(argument: ExpectedArgument, kind: ExpectedArgument["kind"]): ExpectedArgument {
  const { source } = parseTyped(argument.value);
  const isList = argument.kind !== "exact" && source?.type === "array";
  if (kind === "one-of" && !isList) return { ...argument, kind, value: `[${argument.value}]` };
  const first = argument.kind === "one-of" ? source?.items[0] : undefined;
  return { ...argument, kind, value: kind === "exact" && first ? first.text : argument.value };
}
