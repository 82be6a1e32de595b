import type { Access, Outgoing } from "@/lib/models/address";
import type { ComposedRequest } from "@/lib/models/compose/compose";
import type { RequestPlan } from "@/lib/models/compose/plan";
import type { Progress } from "@/lib/models/intake";
import type { SendOptions, Sent } from "@/lib/models/send";
import type { Checked, CheckName, Subject } from "@/lib/rules/checks";
import type { Connection, ModelTurn, Session } from "@/lib/session/types";
import type { RealTools } from "./mcp/types";
import type { MockOutcome, MockRequest } from "./mocks/mock";

/** Work that is heavy or has to be stoppable. The page does it in workers. */
export interface Runner {
  compose(plan: RequestPlan): Promise<ComposedRequest>;
  send(outgoing: Outgoing, body: string, options: SendOptions): Promise<Sent>;
  /** Rejects, with a message for the user, if the check had to be stopped. */
  check<Name extends CheckName>(name: Name, subject: Subject<Name>): Promise<Checked<Name>>;
  evaluateMock(request: MockRequest, signal: AbortSignal): Promise<MockOutcome>;
  realTools?: RealTools;
}

/** What the loop needs from whoever drives it. */
export interface LoopHost {
  runner: Runner;
  signal: AbortSignal;
  session(): Session;
  /** `session` has the change at once. With `soon`, showing and saving it may wait for others like it. */
  update(change: (session: Session) => Session, when?: "soon"): void;
  access(connection: Connection): Access;
  /** Whether this endpoint may be contacted. */
  confirm(connection: Connection): Promise<boolean>;
  /** The request of this turn is about to leave. */
  onRequest?(turnId: number): void;
  onProgress?(turnId: number, progress: Progress): void;
  /** The turn is whole in the session. */
  onEnd?(turn: ModelTurn): void;
}
