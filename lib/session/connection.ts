import type { Connection, WireId } from "./types";

/** The model in the browser speaks one format, so the simulated model stands in for it in the others. */
export function withWire(connection: Connection, wire: WireId): Connection {
  if (connection.kind !== "browser") return { ...connection, wire };
  return wire === connection.wire ? connection : { kind: "simulated", wire };
}

/** The id that the simulated model has in its requests. */
export const SIMULATED_MODEL = "simulated";

export function modelOf(connection: Connection): string {
  return connection.kind === "simulated" ? SIMULATED_MODEL : connection.model.trim();
}
