import { asObject } from "@/lib/json/value";
import { asCode, clipped, listOf } from "@/lib/schema/wording";
import type { OfferedTool, PastCall } from "@/lib/wire/request-view";
import { type Context, type Filled, fillArguments, MAX_CALLS } from "./arguments/fill";
import { slotsOf } from "./arguments/slots";
import { parseExact } from "./exact-json";
import type { Message } from "./language/message";
import { isGeneric, withConcepts } from "./language/synonyms";
import { isStopWord, termsOf } from "./language/words";
import { quoted } from "./prose";
import type { Candidate, ToolIndex } from "./ranking";
import { splitRequests } from "./requests";
import { shapeOf } from "./schema/shape";

export interface PlannedCall extends Filled {
  name: string;
  /** A sentence on why this tool was chosen. */
  why: string;
}

/** Only the best few tools have their arguments tried. */
const FINALISTS = 3;
/** What a tool's score is worth when the message lacks something that it requires. */
const GUESS_WEIGHT = 0.75;
const FOLLOW_UP =
  /^\W*(?:(?:ok|okay|thanks|great)\W+)?(?:and|what about|how about|now|also|same|then|actually|instead|try|make (?:it|that)|in|for|to)\b/i;
const OPEN_QUESTION =
  /^\W*(?:how|what|why|who|when|where|which|can i|do you|does|is|are|tell me about|explain|find|search|look)\b/i;

/** The calls that a message asks for; none if no tool fits. `lastCall` is what a follow-up continues. */
export function planCalls(message: Message, index: ToolIndex, context: Context, lastCall?: PastCall): PlannedCall[] {
  const asked = splitRequests(message, index).flatMap((request) => bestCalls(request, message, index, context));
  const followed = lastCall ? followUp(message, index, context, lastCall) : [];
  // With no word for its tool, a follow-up has to be nothing but new values: "Now write a poem" is not one.
  const isOnlyValues = followed.every(({ hasLeftovers }) => !hasLeftovers);
  const isSameTool = asked.every(({ name }) => name === lastCall?.name) && asked.length <= followed.length;
  if (followed.length > 0 && (asked.length > 0 ? isSameTool : isOnlyValues)) return followed;
  if (asked.length === 0) return openSearch(message, index, context);
  const distinct = new Map(asked.map((call) => [`${call.name} ${call.argumentsText}`, call]));
  return [...distinct.values()].slice(0, MAX_CALLS);
}

/** A call to the least unlikely tool, for when the request insists on one. */
export function forcedCalls(message: Message, index: ToolIndex, context: Context): PlannedCall[] {
  const tool = index.rank(message)[0]?.tool ?? index.tools[0];
  if (!tool) return [];
  return callsTo(
    tool,
    fillArguments(tool, message, context),
    `No tool clearly fits, but a call is required, so I take ${asCode(tool.name)}.`,
  );
}

function callsTo({ name }: OfferedTool, filled: Filled[], why: string): PlannedCall[] {
  return filled.map((call) => ({ ...call, name, why }));
}

const hasGuess = (calls: Filled[]): boolean => calls.some(({ guessed }) => guessed.length > 0);

function bestCalls(request: Message, whole: Message, index: ToolIndex, context: Context): PlannedCall[] {
  const finalists = index
    .rank(request)
    .filter(({ fit }) => fit !== "none")
    .slice(0, FINALISTS);
  const tried = finalists.flatMap((candidate) => {
    const filled = fillFromRequest(candidate.tool, request, whole, context);
    if (hasGuess(filled) && candidate.fit !== "clear") return [];
    return [{ candidate, filled, score: candidate.score * (hasGuess(filled) ? GUESS_WEIGHT : 1) }];
  });
  const [best] = tried.sort((a, b) => b.score - a.score);
  return best ? callsTo(best.candidate.tool, best.filled, matchedBy(best.candidate)) : [];
}

/** In "the weather and the time in Oslo", the first request finds its city in the rest of the message. */
function fillFromRequest(tool: OfferedTool, request: Message, whole: Message, context: Context): Filled[] {
  const own = fillArguments(tool, request, context);
  if (request === whole || own.some(({ given }) => given.length > 0) || !hasGuess(own)) return own;
  return fillArguments(tool, whole, context);
}

function matchedBy({ tool, cues }: Candidate): string {
  const words = cues.map((cue) => quoted(clipped(cue, 40)));
  return `${asCode(tool.name)} is the best match for ${listOf(words, "and", 3) || "the message"}.`;
}

function followUp(message: Message, index: ToolIndex, context: Context, lastCall: PastCall): PlannedCall[] {
  const tool = index.tools.find(({ name }) => name === lastCall.name);
  const isBareValue =
    message.words.length <= 3 && message.text.trimEnd().endsWith("?") && !OPEN_QUESTION.test(message.text);
  if (!tool || !(FOLLOW_UP.test(message.text) || isBareValue)) return [];
  const filled = fillArguments(tool, message, { ...context, kept: asObject(parseExact(lastCall.argumentsText)) });
  if (filled.every(({ given }) => given.length === 0)) return [];
  return callsTo(tool, filled, `This reads as a follow-up to the last call to ${asCode(tool.name)}.`);
}

/** A tool that searches the web or the docs suits any question, though it shares no word with it. */
function openSearch(message: Message, index: ToolIndex, context: Context): PlannedCall[] {
  const hasTopic = message.words.some(({ lower, stem }) => !isStopWord(lower) && !isGeneric(stem));
  const tool = hasTopic && OPEN_QUESTION.test(message.text) ? index.tools.find(searchesAnything) : undefined;
  if (!tool) return [];
  return callsTo(
    tool,
    fillArguments(tool, message, context),
    `No tool is named, but ${asCode(tool.name)} can look up any question.`,
  );
}

function searchesAnything({ name, schema }: OfferedTool): boolean {
  const stems = termsOf(name);
  const terms = withConcepts(stems);
  const isOpen = terms.has("~web") || terms.has("~docs") || stems.every(isGeneric);
  if (!terms.has("~search") || !isOpen) return false;
  return slotsOf(shapeOf(schema, terms)).some(({ role }) => role === "query");
}
