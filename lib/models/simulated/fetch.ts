import { isTooDeep, TOO_DEEP } from "@/lib/json/depth";
import { listOf } from "@/lib/schema/wording";
import { FAULT_IDS } from "@/lib/session/constants";
import type { WireId } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { FAULT_HEADER } from "../fault-names";
import { decide } from "./decide";
import { deliver } from "./deliver";
import { isRecord, parseExact } from "./exact-json";
import { SERVED_FORMATS } from "./formats";
import { replyOf } from "./reply-of";
import { asNative, asText, callingAskedFor } from "./text-calling";

interface Served {
  status: number;
  contentType: string;
  frames: string[];
}

/** A `fetch` that answers as a server of this format would. `paced` slows the frames enough to be watched. */
export function simulatedFetch(wire: WireId, { paced = false }: { paced?: boolean } = {}): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const bodyText = await request.text();
    // A Request's own signal stops following the caller's once the Request is collected.
    const signal = init?.signal ?? request.signal;
    signal.throwIfAborted();
    const { status, contentType, frames } = serve(wire, request, bodyText);
    return new Response(deliver(frames, paced, signal), { status, headers: { "content-type": contentType } });
  };
}

function serve(wire: WireId, { url, headers }: Request, bodyText: string): Served {
  const { read, writer, carrier } = SERVED_FORMATS[wire];
  const json = (status: number, text: string): Served => ({ status, contentType: "application/json", frames: [text] });
  const refuse = (message: string): Served => json(400, writer.refusal(message));

  const told = headers.get(FAULT_HEADER);
  const id = FAULT_IDS.find((fault) => fault === told);
  if (told !== null && !id) return refuse(`${FAULT_HEADER} is "${told}", but must be ${listOf([...FAULT_IDS], "or")}.`);

  const body = parseExact(bodyText);
  if (!isRecord(body)) return refuse(isTooDeep(bodyText) ? `${TOO_DEEP}.` : "The request body is not a JSON object.");
  const sent = read(body, new URL(url));
  const calling = callingAskedFor(sent);
  const request = calling ? asNative(sent, calling) : sent;
  if (request.history.length === 0)
    return refuse(`"${HISTORY_FIELDS[wire]}" must hold at least one message with content.`);
  if (request.maxTokens !== undefined && request.maxTokens < 1) return refuse("The token limit must be at least 1.");
  const offered = new Set(request.tools.map(({ name }) => name));
  const missing = request.toolChoice.names?.find((name) => !offered.has(name));
  if (missing !== undefined) return refuse(`The tool choice names "${missing}", which is not among the tools.`);

  const nativeCarrier = request.stream ? carrier.streamed : carrier.whole;
  const decision = decide(request, id && { id, carrier: calling ? "text" : nativeCarrier });
  const reply = replyOf(calling ? asText(decision, calling) : decision, request, bodyText);
  if (!request.stream) return json(200, writer.body(reply));
  return { status: 200, contentType: "text/event-stream", frames: writer.frames(reply, request) };
}
