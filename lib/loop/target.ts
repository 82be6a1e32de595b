import { findProvider } from "@/lib/models/providers";
import type { Target } from "@/lib/rules/target";
import type { Connection } from "@/lib/session/types";

/** Who the rules take a session's requests to be for. */
export function targetOfConnection(connection: Connection): Target {
  const { wire } = connection;
  if (connection.kind === "simulated") return { wire };
  if (connection.kind === "browser") return { wire, model: connection.model };
  return { wire, model: connection.model, provider: findProvider(connection.provider)?.id };
}
