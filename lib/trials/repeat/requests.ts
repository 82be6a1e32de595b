import { landingOfRequest } from "@/lib/import/recording/recorded-request";
import { canonicalText } from "@/lib/json/canonical";
import { parseStrict } from "@/lib/json/source";
import type { Runner } from "@/lib/loop/runner";
import type { ComposedRequest } from "@/lib/models/compose/compose";
import { planRequest } from "@/lib/models/compose/plan";
import { seriesOn } from "@/lib/session/repeats";
import { requestText, resolveDelta } from "@/lib/session/request-text";
import { MASK } from "@/lib/session/secrets";
import type { FullSetup } from "@/lib/session/tree";
import type { HeaderList, ModelTurn, Series, Session, StoredRequest } from "@/lib/session/types";
import { fullSetup, type RepeatableTurn, setupOfTurn, withSetup } from "./setup";

/** A request that is ready to be sent many times. */
export interface Prepared {
  setup: FullSetup;
  composed: ComposedRequest;
  /** Unset until it has been run. */
  series?: Series;
}

export interface Baseline extends Prepared {
  /** Its body is the turn's own, byte for byte. */
  isExact: boolean;
  /** Composing its set-up gives its body, so a variant differs from it only by the change. */
  isComposable: boolean;
}

/** The headers that change what a model does. */
const FEATURE_HEADERS = new Set(["anthropic-beta", "openai-beta"]);

export function baselineSetup(session: Session, turn: RepeatableTurn): FullSetup {
  const [stored] = seriesOn(session, turn.id);
  return stored ? fullSetup(session.texts, stored.setup) : setupOfTurn(session, turn);
}

/** Each throws, with words for the user, if the request cannot be made. */
export class RequestMaker {
  private readonly before: Session;
  private readonly ownBody: string;

  constructor(
    private readonly runner: Runner,
    private readonly session: Session,
    private readonly turn: RepeatableTurn,
  ) {
    this.ownBody = turn.kind === "model" ? requestText(session.turns, turn) : "";
    this.before = { ...session, head: turn.parent, baseRequest: this.baseRequest() };
  }

  /** The session's base request is that of the latest import, which need not be this turn's. */
  private baseRequest(): Session["baseRequest"] {
    const { turn, ownBody } = this;
    if (turn.kind !== "model" || !turn.exchange.recorded) return this.session.baseRequest;
    return landingOfRequest(turn.setup.connection.wire, turn.exchange.request.url, ownBody).request?.base;
  }

  async baseline(): Promise<Baseline> {
    const setup = baselineSetup(this.session, this.turn);
    const prepared = await this.baselineRequest(setup);
    const { body } = prepared.composed;
    const again = await this.compose(setup).catch(() => undefined);
    const isComposable = again !== undefined && canonicalText(again.body) === canonicalText(body);
    return { ...prepared, isExact: body === this.ownBody, isComposable };
  }

  private async baselineRequest(setup: FullSetup): Promise<Prepared> {
    const { session, turn } = this;
    const [stored] = seriesOn(session, turn.id);
    if (stored) return this.stored(stored);
    if (turn.kind !== "model" || !this.fitsAsItIs(turn, setup)) return this.variant(setup);
    return { setup, composed: await this.resent(setup, turn.exchange.request) };
  }

  /** A pasted body names its own model, and may be in another format than the endpoint's. */
  private fitsAsItIs(turn: ModelTurn, { connection }: FullSetup): boolean {
    if (!turn.exchange.imported) return true;
    const { source } = parseStrict(this.ownBody);
    if (!source || connection.wire !== turn.setup.connection.wire) return false;
    const model = source.at("model")?.string;
    if (model === undefined) return connection.wire === "gemini";
    return connection.kind === "simulated" || model === connection.model;
  }

  async stored(series: Series): Promise<Prepared> {
    const setup = fullSetup(this.session.texts, series.setup);
    return { setup, series, composed: await this.resent(setup, series.request) };
  }

  async variant(setup: FullSetup): Promise<Prepared> {
    return { setup, composed: await this.compose(setup) };
  }

  private async compose(setup: FullSetup): Promise<ComposedRequest> {
    return this.runner.compose(planRequest(withSetup(this.before, setup)));
  }

  /** The path and the key's header are composed anew, so a stored URL never decides where a key goes. */
  private async resent(setup: FullSetup, request: StoredRequest): Promise<ComposedRequest> {
    const bare = { ...setup, definitions: [], settings: { stream: setup.settings.stream } };
    const plan = planRequest({ ...withSetup(this.before, bare), head: null, baseRequest: undefined });
    const { path, headers } = await this.runner.compose(plan);
    const features: HeaderList = request.headers.filter(
      ([name, value]) => FEATURE_HEADERS.has(name) && !value.includes(MASK),
    );
    const body = resolveDelta(this.session.turns, request.body);
    return { path, headers: [...headers, ...features], body, changes: request.changes };
  }
}
