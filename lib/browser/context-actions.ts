import type { PlanEstimate } from "@/lib/context/estimate-plan";
import { type PastRequest, pastRequests } from "@/lib/context/growth";
import { upcomingRequest } from "@/lib/context/next-request";
import type { Split } from "@/lib/context/split";
import { modelOf } from "@/lib/session/connection";
import { requestText } from "@/lib/session/request-text";
import type { Connection, Endpoint, ModelTurn, Session, StoredRequest } from "@/lib/session/types";
import { accessFor } from "./access";
import { fetchModels } from "./connection-actions";
import { useContextTax } from "./context-store";
import { confirmEndpoint } from "./endpoint-consent";
import { useListings, windowIn } from "./listed-windows";
import { currentSession } from "./session-store";
import { openDialog, useView } from "./view-store";
import { contextWorker } from "./workers/context-client";

const knownSplits = new WeakMap<StoredRequest, Split | undefined>();

export function estimatePastRequests(session: Session, next: PlanEstimate | undefined): Promise<PastRequest[]> {
  return pastRequests(session, next, async (turn: ModelTurn) => {
    const { request } = turn.exchange;
    if (!knownSplits.has(request)) {
      const { connection } = turn.setup;
      const body = requestText(session.turns, turn);
      knownSplits.set(
        request,
        await contextWorker.call((api) => api.splitOf(connection.wire, modelOf(connection), body)),
      );
    }
    return knownSplits.get(request);
  });
}

/** The question takes the place of the context dialog, which then comes back. */
async function confirmFromContext(connection: Connection): Promise<boolean> {
  const isConfirmed = await confirmEndpoint(connection);
  if (useView.getState().dialog === undefined) openDialog("context");
  return isConfirmed;
}

/** Sends the next request to the provider's counting endpoint. */
export async function countNextRequest(): Promise<void> {
  const session = currentSession();
  if (!(await confirmFromContext(session.connection))) return;
  const asked = { session };
  useContextTax.setState({ counted: asked });
  const outcome = await askProvider(session).then(
    (tokens) => ({ tokens }),
    ({ message }: Error) => ({ problem: message }),
  );
  if (useContextTax.getState().counted === asked) useContextTax.setState({ counted: { session, ...outcome } });
}

async function askProvider(session: Session): Promise<number> {
  const { plan } = upcomingRequest(session);
  const access = accessFor(session.connection);
  return contextWorker.call((api) => api.countByProvider(plan, access));
}

/** Asks for the endpoint's list of models, from which the windows are remembered. */
export async function lookUpWindow(endpoint: Endpoint): Promise<void> {
  if (!(await confirmFromContext(endpoint))) return;
  useContextTax.setState({ lookup: { endpoint } });
  try {
    await fetchModels(endpoint);
    if (!windowIn(useListings.getState().listings, endpoint.baseUrl, modelOf(endpoint)))
      throw new Error("The endpoint's list of models gives no window for this one. Enter it above.");
    useContextTax.setState({ lookup: undefined });
  } catch (error) {
    useContextTax.setState({ lookup: { endpoint, problem: (error as Error).message } });
  }
}
