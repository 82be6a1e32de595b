import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { decide } from "@/lib/models/simulated/decide";
import { parseExact } from "@/lib/models/simulated/exact-json";
import { SERVED_FORMATS } from "@/lib/models/simulated/formats";
import { replyOf } from "@/lib/models/simulated/reply-of";
import type { WireId } from "@/lib/session/types";

export interface Received {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** The calls of each model turn, as a name and arguments. After the last, the model answers. */
export type Script = [name: string, argumentsText: string][][];

export const SCRIPTED_ANSWER = "That is all.";

/** Gemini takes either case, and Google's Python SDK writes some fields in snake case. */
export function inCamelCase(wire: WireId, body: string): string {
  if (wire !== "gemini") return body;
  const camel = (key: string) => key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
  return body.replace(/"(parameters_json_schema|include_thoughts|thinking_\w+|mime_type)":/g, camel);
}

/** The simulated model behind HTTP. Its ids and signatures depend only on the turn, so two clients get the same. */
export async function startModel(wire: WireId, script?: Script) {
  const { read, writer } = SERVED_FORMATS[wire];
  let received: Received[] = [];
  const fetch = async (incoming: Request) => {
    const url = new URL(incoming.url);
    const body = Buffer.from(await incoming.arrayBuffer()).toString();
    const turn = received.length;
    received.push({ url: url.pathname + url.search, headers: Object.fromEntries(incoming.headers), body });
    const request = read(parseExact(inCamelCase(wire, body)) ?? {}, url);
    const calls = (script?.[turn] ?? []).map(([name, argumentsText]) => ({ name, argumentsText }));
    const scripted = { reasoning: "Let me see.", text: calls.length > 0 ? "" : SCRIPTED_ANSWER, calls };
    const reply = replyOf(script ? scripted : decide(request), request, `turn ${turn}`);
    const type = request.stream ? "text/event-stream" : "application/json";
    const text = request.stream ? writer.frames(reply, request).join("") : writer.body(reply);
    return new Response(text, { headers: { "content-type": type } });
  };
  const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** What has arrived since the last time. The model then starts again. */
    take(): Received[] {
      const taken = received;
      received = [];
      return taken;
    },
    close(): void {
      server.closeAllConnections();
      server.close();
    },
  };
}
