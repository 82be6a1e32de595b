import { Message } from "./language/message";
import { termsOf } from "./language/words";
import type { Candidate, ToolIndex } from "./ranking";

/** A message with more joints than this is a document, and is taken as one request. */
const MAX_JOINTS = 40;
const JOINT = /(?<=[.?!;])(?<!\b[SMF]t\.)\s+|\n+|,? (?:and then|and also|and|then|also) |, /gi;
const CONTINUATION = /^(?:in|with|without|for|at|on|to|from|by|under|over|about|no|cc)\b/;

/** Splits a message where a part of it asks for a tool by itself: "the weather in Paris | and the time in Tokyo". */
export function splitRequests(message: Message, index: ToolIndex): Message[] {
  const joints = [...message.text.matchAll(JOINT)].filter((joint) => !message.isContent(joint.index));
  if (joints.length === 0 || joints.length > MAX_JOINTS) return [message];
  const starts = [0, ...joints.map((joint) => joint.index + joint[0].length)];
  const ends = [...joints.map((joint) => joint.index), message.text.length];

  const requests: { start: number; end: number; best?: Candidate }[] = [];
  for (const [position, start] of starts.entries()) {
    const end = ends[position] ?? start;
    const best = index.rank(new Message(message.text.slice(start, end))).find(({ fit }) => fit !== "none");
    const open = requests.at(-1);
    const continues = CONTINUATION.test(message.text.slice(start, end));
    if (!open || (!continues && open.best && best && standsAlone(best, open.best))) {
      requests.push({ start, end, best });
    } else {
      open.end = end;
      open.best ??= best;
    }
  }
  return requests.length === 1
    ? [message]
    : requests.map(({ start, end }) => new Message(message.text.slice(start, end)));
}

/** More words about the same tool add to its request, unless they ask for it again in the same way. */
function standsAlone(next: Candidate, previous: Candidate): boolean {
  const nameTerms = new Set(termsOf(next.tool.name));
  const namingCues = ({ cues }: Candidate): string =>
    termsOf(cues.join(" "))
      .filter((term) => nameTerms.has(term))
      .join(" ");
  if (next.tool !== previous.tool) return next.fit === "clear" || namingCues(next) !== "";
  return next.fit === "clear" && namingCues(next) !== "" && namingCues(next) === namingCues(previous);
}
