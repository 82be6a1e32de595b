import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { RECORDING_PATH } from "@/lib/import/recording/protocol";
import { BRIDGE_PATH } from "@/lib/loop/mcp/bridge-protocol";
import { CONFIG_PATH, type LocalConfig, RELAY_PATH, TOKEN_PARAMETER } from "@/lib/models/relay-protocol";
import { type Bridge, openBridges } from "../mcp/bridges";
import type { ServerSpec } from "../mcp/server-spec";
import type { Recorder } from "../record/recorder";
import { relay } from "../relay/relay";
import { describeTargets, listTargets, type Target, type TargetSources } from "../relay/targets";
import { ApiError } from "./api-error";
import { isForPage, serveApp } from "./app-traffic";
import { requireOwnHost, requireOwnOrigin, requireToken } from "./guards";
import { LOOPBACK, listenOnLoopback } from "./listen";
import { createSite } from "./site";

const SAFETY_HEADERS = {
  "content-security-policy": "frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

export interface ServerOptions extends TargetSources {
  port: number;
  mcpServers?: readonly ServerSpec[];
  recorder?: Recorder;
  /** The static export. */
  siteFolder?: string;
  /** The port of a development server that serves the page instead, and passes the API on to this one. */
  pagePort?: number;
}

export interface LocalServer {
  origin: string;
  launchUrl: string;
  config: LocalConfig;
  close(): Promise<void>;
}

type App = Hono<{ Bindings: HttpBindings }>;

export async function startServer(options: ServerOptions): Promise<LocalServer> {
  const targets = listTargets(options);
  const token = randomBytes(24).toString("hex");
  const server = createServer();
  const port = await listenOnLoopback(server, options.port);
  const pagePort = options.pagePort ?? port;
  const { recorder } = options;
  const origin = `http://${LOOPBACK}:${port}`;
  const config: LocalConfig = {
    ...describeTargets(targets, options),
    mcpServers: options.mcpServers?.map(({ name }) => name),
    recordsAt: recorder && origin + recorder.basePath,
  };
  const bridges = openBridges(options.mcpServers ?? [], options.environment);

  const app: App = new Hono();
  app.use(requireOwnHost(port));
  app.use("/api/*", requireOwnOrigin(pagePort), requireToken(token));
  app.route("/", createApi(targets, bridges, config, recorder));
  if (options.siteFolder) app.route("/", createSite(options.siteFolder));
  app.onError((error) => asApiError(error).toResponse());

  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on("request", (incoming, outgoing) => {
    if (recorder && !isForPage(incoming)) return void serveApp(recorder, port, incoming, outgoing);
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) outgoing.setHeader(name, value);
    void answer(incoming, outgoing);
  });

  return {
    origin,
    launchUrl: `http://${LOOPBACK}:${pagePort}/#${TOKEN_PARAMETER}=${token}`,
    config,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await Promise.all([once(server, "close"), ...[...bridges.values()].map((bridge) => bridge.stop?.())]);
    },
  };
}

function createApi(targets: Target[], bridges: Map<string, Bridge>, config: LocalConfig, recorder?: Recorder): App {
  const api: App = new Hono();
  api.get(CONFIG_PATH, (context) => context.json(config, 200, { "cache-control": "no-store" }));
  api.all(RELAY_PATH, async ({ env }) => {
    await relay(env.incoming, env.outgoing, targets);
    return RESPONSE_ALREADY_SENT;
  });
  api.all(BRIDGE_PATH, async ({ env, req }) => {
    const bridge = bridges.get(req.query("server") ?? "");
    if (!bridge) throw new ApiError(404, "No MCP server of that name is on the command line.");
    await bridge.handle(env.incoming, env.outgoing);
    return RESPONSE_ALREADY_SENT;
  });
  api.get(RECORDING_PATH, ({ env }) => {
    if (!recorder) throw new ApiError(404, "Nothing is being recorded.");
    recorder.watch(env.outgoing);
    return RESPONSE_ALREADY_SENT;
  });
  return api;
}

/** An unforeseen error's message might quote a key, so only its kind is passed on. */
function asApiError(error: NodeJS.ErrnoException): ApiError {
  return error instanceof ApiError
    ? error
    : new ApiError(500, `The local server failed (${error.code ?? error.name}).`);
}
