import type { IncomingMessage, ServerResponse } from "node:http";
import { MAX_BYTES_LABEL } from "@/lib/session/limits";
import { MASK } from "@/lib/session/secrets";
import type { Exchange, StoredResponse } from "@/lib/session/types";
import { frameContent, splitFrames } from "@/lib/wire/frames";
import { printable } from "../printable";
import { bytesWithinLimit } from "../read-bytes";
import { maskedPath } from "../record/credentials";
import { cutResponse } from "../relay/forward";
import { refuseApp } from "../server/app-error";
import { compressionOf, decompress } from "../server/decompress";
import type { Catalogue } from "./catalogue";

/** A session can be a stranger's, so it sets only the headers that a client reads an answer by. */
const SERVED_HEADER =
  /^(content-type|retry-after(-ms)?|x-should-retry|(x-|anthropic-)?ratelimit-[\w-]*|(x-)?request-id)$/;
const PLAIN_VALUE = /^[\x20-\x7e]*$/;
const NEVER_A_PAGE = { "content-security-policy": "sandbox", "x-content-type-options": "nosniff" };
const NO_FRAMES =
  "The frames of this response were left out when the session was shared, or to mask a secret, so it cannot be replayed.";

/** Answers an app from a session. */
export class Replayer {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly report: (line: string) => void,
  ) {}

  async handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const [path = ""] = (incoming.url ?? "").split("?");
    const tell = (words: string): void =>
      this.report(printable(`${incoming.method} ${maskedPath(path, incoming.headers)}: ${words}`));
    const refuse = (message: string): void => {
      tell(message);
      refuseApp(outgoing, 400, message);
    };
    const body = await bodyOf(incoming).catch((error: Error) => error);
    if (body instanceof Error) return refuse(body.message);
    const turn = this.catalogue.find(path, body);
    if (typeof turn === "string") return refuse(turn);
    const { response, ending } = turn.exchange;
    if (!response || response.framesRemoved) return refuse(NO_FRAMES);
    tell(`exchange ${this.catalogue.numberOf(turn)}`);
    await serve(outgoing, response, ending);
  }
}

/** It throws with a message for the user. */
async function bodyOf(incoming: IncomingMessage): Promise<string> {
  const sent = await bytesWithinLimit(incoming.iterator({ destroyOnReturn: false }));
  if (!sent) throw new Error(`The request is over the limit of ${MAX_BYTES_LABEL}.`);
  const compression = compressionOf(incoming.headers);
  return (compression ? decompress(sent, compression) : sent).toString();
}

async function serve(
  outgoing: ServerResponse,
  { status, headers, body }: StoredResponse,
  ending: Exchange["ending"],
): Promise<void> {
  const frames = splitFrames(body);
  const served = headers.filter(
    ([name, value]) => SERVED_HEADER.test(name) && value !== MASK && PLAIN_VALUE.test(value),
  );
  // A paste has neither status nor headers.
  const type = frameContent(frames[0] ?? "{}").isEvent ? "text/event-stream" : "application/json";
  outgoing.writeHead(status >= 200 && status < 1000 ? status : 200, {
    "content-type": type,
    ...Object.fromEntries(served),
    ...NEVER_A_PAGE,
  });
  outgoing.flushHeaders();
  for (const frame of frames) outgoing.write(frame);
  if (ending.kind === "complete") outgoing.end();
  else await cutResponse(outgoing);
}
