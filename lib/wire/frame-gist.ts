import { endOfString } from "@/lib/json/tokens";

/** Fields in which the four formats put what a frame adds. */
const TELLING_FIELD =
  /"(name|arguments|partial_json|args|content|text|delta|reasoning|reasoning_content|thinking|refusal|signature|message|finish_reason|stop_reason|finishReason|usage)":\s*(?=["{])/g;
/** Under any other of those names, an object is only a wrapper. */
const TELLING_OBJECTS = new Set(["args", "usage", "arguments"]);
const EVENT_NAME = /^event: ?(.+)$/m;
/** These repeat the whole response, tool definitions included. */
const SUMMARY_EVENT = /^(response\.[a-z_]+|message_start)$/;
const LONGEST_LOOK = 4000;
const LONGEST_EXCERPT = 160;

interface FrameGist {
  event?: string;
  /** Exact excerpts of the frame, in order. */
  excerpts: string[];
  /** The one excerpt is the frame from its start. */
  isWhole: boolean;
}

/** The part of a frame worth seeing in a one-line row. Most of a frame is the same as in every other. */
export function frameGist(frame: string): FrameGist {
  const text = frame.slice(0, LONGEST_LOOK);
  const event = EVENT_NAME.exec(text)?.[1];
  if (event && SUMMARY_EVENT.test(event)) return { event, excerpts: [], isWhole: false };
  const excerpts: string[] = [];
  const empty: string[] = [];
  let readUpTo = 0;
  for (const { 0: key, 1: field = "", index } of text.matchAll(TELLING_FIELD)) {
    const valueStart = index + key.length;
    const isObject = text[valueStart] === "{";
    if (index < readUpTo || (isObject && !TELLING_OBJECTS.has(field))) continue;
    readUpTo = isObject ? text.indexOf("}", valueStart) + 1 || text.length : endOfString(text, valueStart);
    const isEmpty = !isObject && readUpTo === valueStart + 2;
    (isEmpty ? empty : excerpts).push(text.slice(index, Math.min(readUpTo, index + LONGEST_EXCERPT)));
  }
  if (excerpts.length > 0) return { event: event && eventBesideExcerpts(event), excerpts, isWhole: false };
  if (event) return { event, excerpts, isWhole: false };
  const role = /"role":\s*"\w+"(,\s*"content":\s*null)?/.exec(text)?.[0];
  if (role || empty.length > 0) return { excerpts: role ? [role] : empty, isWhole: false };
  return { excerpts: [text.trim().slice(0, LONGEST_EXCERPT)], isWhole: true };
}

/** Event names are long enough to push the excerpts out of a row, and what a delta holds says more than its name. */
function eventBesideExcerpts(event: string): string | undefined {
  return event.endsWith("delta") ? undefined : event.replace(/^.+[._](?=[a-z]+[._][a-z]+$)/, "…");
}
