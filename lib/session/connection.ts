import type { Connection, WireId } from "./types";

/** The model in the browser speaks one format, so the simulated model stands in for it in the others. */
export function withWire(connection: Connection, wire: WireId): Connection {
  if (connection.kind !== "browser") return { ...connection, wire };
  return wire === connection.wire ? connection : { kind: "simulated", wire };
}
