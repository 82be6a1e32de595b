import { modelOf } from "@/lib/session/connection";
import type { Connection, ModelTurn, Session } from "@/lib/session/types";

export type ModelFacts = NonNullable<Session["modelFacts"]>[number];

/** Its usage is made up. An import under the simulated connection keeps the real one. */
export const isSimulated = ({ setup, exchange }: ModelTurn): boolean =>
  setup.connection.kind === "simulated" && !exchange.imported;

/** What the user has entered about a connection's model. */
export function factsFor({ modelFacts }: Pick<Session, "modelFacts">, connection: Connection): ModelFacts | undefined {
  const id = modelOf(connection);
  return modelFacts?.find(({ model }) => model === id);
}

/** Changes the facts about the present model. An unset one is absent, and so is a model without any. */
export function withFacts(session: Session, change: Partial<Omit<ModelFacts, "model">>): Session {
  const model = modelOf(session.connection);
  const entries = Object.entries({ ...factsFor(session, session.connection), ...change, model });
  const given = entries.filter(([, value]) => value !== undefined);
  const others = session.modelFacts?.filter((facts) => facts.model !== model) ?? [];
  const modelFacts = given.length > 1 ? [...others, Object.fromEntries(given) as ModelFacts] : others;
  return { ...session, modelFacts };
}
