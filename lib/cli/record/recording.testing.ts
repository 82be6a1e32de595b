import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { readImport } from "@/lib/import/read-import";
import { Catalogue } from "../replay/catalogue";
import { Replayer } from "../replay/replayer";
import { serveApp } from "../server/app-traffic";
import { listenOnLoopback } from "../server/listen";
import { openServer, openUpstream } from "../servers.testing";
import { Recorder } from "./recorder";

export const frame = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
export const whole = (message) =>
  JSON.stringify({ choices: [{ message: { role: "assistant", ...message }, finish_reason: "stop" }] });
export const user = (content) => ({ role: "user", content });
export const post = (base, body, init = {}, path = "/chat/completions") =>
  fetch(base + path, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body), ...init });

export async function recording(answer, append = () => {}) {
  const upstream = await openUpstream((response, incoming) =>
    answer(
      response,
      upstream.received.find(({ headers }) => headers === incoming.headers),
    ),
  );
  let file = "";
  const printed = [];
  const write = (line) => {
    append(line);
    file += line;
  };
  const recorder = new Recorder(`${upstream.origin}/v1`, { append: write }, (line) => printed.push(line));
  const server = await openServer({
    recorder,
    environment: { TOOLFIDDLE_API_KEY: "planted-own", OPENAI_API_KEY: "planted-own" },
  });
  return {
    upstream,
    server,
    base: server.config.recordsAt,
    printed,
    file: () => file,
    session: () => readImport(file).session,
  };
}

export async function replaying(session) {
  const server = createServer();
  const port = await listenOnLoopback(server, 0);
  const replayer = new Replayer(new Catalogue(session), () => {});
  server.on("request", (incoming, outgoing) => serveApp(replayer, port, incoming, outgoing));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${port}`;
}

export const inTurn =
  (...bodies) =>
  (response) =>
    response.end(bodies.shift());
