import type { IncomingMessage, ServerResponse } from "node:http";
import type { Environment } from "../relay/targets";
import { bridgeHttp } from "./http-bridge";
import type { ServerSpec } from "./server-spec";
import { StdioBridge } from "./stdio-bridge";

export interface Bridge {
  handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void>;
  stop?(): Promise<void>;
}

/** Starts the stdio servers at once, so that one that has to download itself has begun before the page asks. */
export function openBridges(specs: readonly ServerSpec[], environment: Environment): Map<string, Bridge> {
  const bridgeOf = (spec: ServerSpec): Bridge =>
    spec.kind === "stdio"
      ? new StdioBridge(spec, environment, (line) => console.error(`[${spec.name}] ${line}`))
      : { handle: (incoming, outgoing) => bridgeHttp(spec, incoming, outgoing) };
  return new Map(specs.map((spec) => [spec.name, bridgeOf(spec)]));
}
