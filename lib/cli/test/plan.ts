import { parseTyped } from "@/lib/json/source";
import { planRequest } from "@/lib/models/compose/plan";
import type { Connection, Session } from "@/lib/session/types";
import type { TestCase } from "@/lib/trials/case";
import { isLink } from "../open-session";
import { readSuite, type Suite } from "./read-suite";
import type { TestArguments } from "./test-arguments";

export interface PlannedSuite extends Suite {
  /** The file, or the link's place among the inputs. */
  source: string;
}

/** All inputs are read before any request is made. It throws with a message for the user. */
export async function planSuites(options: TestArguments, connection: Connection | undefined): Promise<PlannedSuite[]> {
  const suites: PlannedSuite[] = [];
  const distinct = distinctIds();
  for (const [position, input] of options.inputs.entries()) {
    const source = isLink(input) ? `link ${position + 1}` : input;
    try {
      const suite = await readSuite(input);
      if (suite.cases.length + suite.contracts.length === 0) {
        throw new Error("There is nothing to test. Choose “Make a test” on a model turn, or give a tool a contract.");
      }
      const contracts = suite.contracts.map(distinct);
      const cases = suite.cases.map((one) => distinct(withModel(one, connection, options.calling)));
      // The cases of one session share its tools, so the first shows whether any can be sent.
      if (cases[0]) planRequest(cases[0].session);
      suites.push({ ...suite, source, cases, contracts });
    } catch (error) {
      throw new Error(`${source}: ${(error as Error).message}`);
    }
  }
  return suites;
}

/** Numbers an id that has been used before. */
function distinctIds(): <Case extends { id: string }>(one: Case) => Case {
  const lastNumber = new Map<string, number>();
  return (one) => {
    let { id } = one;
    let number = lastNumber.get(id) ?? 1;
    while (lastNumber.has(id)) id = `${one.id} (${++number})`;
    lastNumber.set(id, 1).set(one.id, number);
    return { ...one, id };
  };
}

function withModel(one: TestCase, connection: Connection | undefined, way: TestArguments["calling"]): TestCase {
  const { session } = one;
  const calling = way === "native" ? undefined : (way ?? session.settings.calling);
  const settings = { ...session.settings, calling };
  if (connection && parseTyped(settings.extraBody ?? "").source?.at("model")) {
    throw new Error(
      "Its extra body fields name a `model`, which would be asked in place of --model. Remove that field.",
    );
  }
  return { ...one, session: { ...session, settings, connection: connection ?? ownConnection(session) } };
}

function ownConnection({ connection }: Session): Connection {
  if (connection.kind === "simulated") return connection;
  const cause =
    connection.kind === "browser"
      ? "Its model runs only in a browser."
      : `It names ${connection.model} at ${connection.baseUrl}, which is not contacted, because a file never picks the host that gets a key.`;
  throw new Error(`${cause} Say which model to ask, with --base-url URL --model ID --wire ${connection.wire}.`);
}
