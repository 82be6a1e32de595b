import { isBuiltIn } from "@/lib/models/setup-drift";
import { type FullSetup, offeredDefinitions } from "@/lib/session/tree";
import type { ImportedTurn, ModelTurn, Session, Setup } from "@/lib/session/types";

/** A turn that a model made, here or elsewhere. */
export type RepeatableTurn = ModelTurn | ImportedTurn;

export function fullSetup(texts: readonly string[], { connection, settings, system, tools }: Setup): FullSetup {
  return { connection, settings, system: texts[system] ?? "", definitions: ownDefinitions(texts, tools) };
}

/** The provider's own tools are not the session's: they travel in the base request. */
function ownDefinitions(texts: readonly string[], positions: number[]): string[] {
  return positions.map((position) => texts[position] ?? "").filter((text) => !isBuiltIn(text));
}

export function presentSetup(session: Session): FullSetup {
  const { connection, settings, system } = session;
  return { connection, settings, system, definitions: offeredDefinitions(session).filter((text) => !isBuiltIn(text)) };
}

/** What made the turn. What an import does not tell, and where it is sent, is as the session has it now. */
export function setupOfTurn(session: Session, turn: RepeatableTurn): FullSetup {
  if (turn.kind === "model") {
    const own = fullSetup(session.texts, turn.setup);
    return turn.exchange.imported ? { ...own, connection: session.connection } : own;
  }
  const present = presentSetup(session);
  const definitions = ownDefinitions(session.texts, turn.setup.tools);
  return definitions.length > 0 ? { ...present, definitions } : present;
}

/** The session as if this were its set-up. Its tools have no mocks and no servers. */
export function withSetup(session: Session, { definitions, ...setup }: FullSetup): Session {
  return { ...session, ...setup, tools: definitions.map((definition, id) => ({ id, definition, enabled: true })) };
}
