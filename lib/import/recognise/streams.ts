import { isTooDeep, TOO_DEEP } from "@/lib/json/depth";
import type { Span } from "@/lib/json/span";
import { asObject, tryParse } from "@/lib/json/value";
import type { WireId } from "@/lib/session/types";
import { frameContent, splitFrames } from "@/lib/wire/frames";
import { UnreadablePaste } from "../text/paste";
import { type Answer, senderOf, wireOfError } from "./answers";
import type { Place } from "./found";
import { Pasted } from "./pasted";
import { wireOfEvent, wireOfResponse } from "./shapes";
import type { StreamSighting, ValueSighting } from "./sighting";
import { isMcpMessage } from "./translate/mcp";

const OPENING_EVENT = /"type":\s*"(message_start|response\.created)"/;

/** The responses in a run of server-sent events, or the MCP messages, which travel the same way. */
export function readStream(stream: StreamSighting): (Answer | ValueSighting)[] {
  const { facts, pointer } = stream;
  const frames = splitFrames(stream.text);
  const starts = [0];
  for (const frame of frames) starts.push((starts.at(-1) ?? 0) + frame.length);
  const spanAt = (position: number): Span => {
    const [start = 0, frame = ""] = [starts[position], frames[position]];
    return stream.spanOf({ start: start + Math.max(frame.search(/\S/), 0), end: start + frame.trimEnd().length });
  };
  const valueAt = (frame: number): Pasted | undefined =>
    Pasted.standIn(frameContent(frames[frame] ?? "").data ?? "", () => ({ pointer, span: spanAt(frame) }));

  return responseRanges(frames).flatMap(([first, end]): (Answer | ValueSighting)[] => {
    const text = frames.slice(first, end).join("");
    const placeOf = (frame?: number): Place => {
      const whole = { start: spanAt(first).start, end: spanAt(end - 1).end };
      return { pointer, span: frame === undefined ? whole : spanAt(Math.min(first + frame, end - 1)) };
    };
    const mcp: ValueSighting[] = [];
    for (let frame = first; frame < end; frame++) {
      const value = valueAt(frame);
      if (!value) continue;
      if (isMcpMessage(value)) mcp.push({ kind: "mcp", value, facts });
      const wire: WireId | undefined = wireOfEvent(value) ?? wireOfResponse(value);
      const isError = !isMcpMessage(value) && (value.field("error") || value.string("type") === "error");
      if (!wire && !isError) continue;
      const data = asObject(tryParse(value.text));
      return [{ kind: "stream", wire: wire ?? wireOfError(data), text, ...senderOf(data), facts, placeOf }];
    }
    if (frames.slice(first, end).some(isTooDeep))
      throw new UnreadablePaste(`These events cannot be read: ${TOO_DEEP}.`);
    return mcp;
  });
}

/** A log may have one response straight after another. */
function responseRanges(frames: string[]): [first: number, end: number][] {
  const starts = [0];
  let previous: string | undefined;
  let opening: string | undefined;
  frames.forEach((frame, position) => {
    const data = frameContent(frame).data?.trim();
    if (!data) return;
    const identity = OPENING_EVENT.test(data) ? data : /"responseId":\s*"[^"]*"/.exec(data)?.[0];
    const opensAnother = identity !== undefined && opening !== undefined && identity !== opening;
    const followsDone = previous === "[DONE]" && data !== "[DONE]" && !data.includes('"error"');
    if (opensAnother || followsDone) starts.push(position);
    opening = identity ?? (followsDone ? undefined : opening);
    previous = data;
  });
  return starts.map((start, position) => [start, starts[position + 1] ?? frames.length]);
}
