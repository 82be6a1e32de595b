import { parseStrict } from "@/lib/json/source";
import { asObject, asString, tryParse } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import { requestDelta } from "@/lib/session/request-text";
import type { Masker } from "@/lib/session/secrets";
import { internFullSetup } from "@/lib/session/tree";
import type { Exchange, ModelTurn, Setup, Turn, WireId } from "@/lib/session/types";
import { streamsSecret, withSecretsMasked } from "@/lib/wire/rewritten-body";
import { readingOf } from "@/lib/wire/turn-reading";
import { BranchBuilder } from "../landing/branch-builder";
import type { Landing } from "../landing/landing";
import type { Step } from "../landing/steps";
import type { Entry } from "./journal";
import { landingOfRequest } from "./recorded-request";
import { replyGist, stepGist } from "./step-gist";

/** An exchange as it went by, with its credentials masked. */
export interface Passed extends Omit<Exchange, "request"> {
  wire: WireId;
  request: Omit<Exchange["request"], "body"> & { body: string };
}

/** A step of a conversation that has been seen. */
interface Place {
  /** The last of its turns. */
  turn: number;
  /** The same number for every place with the same steps up to it. */
  history: number;
  before?: Place;
  isContinued?: boolean;
}

/** Joins exchanges into conversations: a request goes on from the turn whose history and answer it repeats. */
export class Joiner {
  private turns: Turn[] = [];
  private texts: string[] = [];
  private readonly histories = new Map<string, number>();
  private readonly places = new Map<number, Place[]>();
  private readonly byResponseId = new Map<string, Place>();

  /** What the exchange adds to the session. `mask` is for a secret that the model spread over several frames. */
  add({ wire, request, ...exchange }: Passed, mask: Masker): Entry {
    const landing = landingOfRequest(wire, request.url, request.body);
    const { texts, setup } = this.internSetup(landing);
    const builder = new BranchBuilder(this.turns, wire, setup);
    const before = this.placeHistory(builder, landing, request.body);

    const body = requestDelta(this.turns, this.nearestRequest(before), request.body);
    const arrived: ModelTurn = {
      kind: "model",
      id: builder.turns.length,
      parent: builder.head,
      setup,
      exchange: { ...exchange, request: { ...request, body }, recorded: true },
    };
    const turn = streamsSecret(arrived, mask) ? withSecretsMasked(arrived, mask) : arrived;
    const { parts, assembled } = readingOf(turn);
    const place = this.addPlace(before, replyGist(parts), turn.id);
    const responseId = wire === "openai-responses" && asString(asObject(tryParse(assembled)).id);
    if (responseId) this.byResponseId.set(responseId, place);

    const entry = { texts: texts.slice(this.texts.length), turns: [...builder.turns.slice(this.turns.length), turn] };
    this.texts = texts;
    this.turns = [...builder.turns, turn];
    return entry;
  }

  private internSetup({ system, definitions, builtIn, connection, request }: Landing): {
    texts: string[];
    setup: Setup;
  } {
    const settings = request?.settings ?? { stream: false };
    return internFullSetup(this.texts, { connection, settings, system, definitions: [...definitions, ...builtIn] });
  }

  /** Finds as much of the request's history as has been seen, adds the rest, and gives its end. */
  private placeHistory(builder: BranchBuilder, landing: Landing, body: string): Place | undefined {
    const { wire } = landing;
    const stored = this.storedStart(landing, body);
    const steps = stored?.steps ?? landing.steps;
    const gists = steps.map((step) => stepGist(wire, step));
    const known = stored ? [stored.place] : this.longestKnown(gists);
    const entries = known.map(({ turn }, position) => ({ items: steps[position]?.items ?? [], turns: [turn] }));
    builder.keep(entries, steps.slice(0, known.length));
    let place = known.at(-1);
    for (let position = known.length; position < steps.length; position++) {
      builder.add(steps[position] as Step);
      place = this.addPlace(place, gists[position] ?? "", builder.head ?? 0);
    }
    return place;
  }

  /** With `previous_response_id`, the provider holds the history, and the input answers that response's calls. */
  private storedStart({ wire, steps }: Landing, body: string): { place: Place; steps: Step[] } | undefined {
    const id = wire === "openai-responses" && asString(asObject(tryParse(body)).previous_response_id);
    const place = id ? this.byResponseId.get(id) : undefined;
    if (!place || steps[0]?.kind !== "client") return undefined;
    const output =
      parseStrict(readingOf(this.turns[place.turn] as ModelTurn).assembled).source?.at("output")?.items ?? [];
    const input = [...output.map(({ text }) => text), ...steps.flatMap(({ items }) => items)];
    const joined = landingOfRequest(wire, "", writeJson({ input: input.map((item) => new RawJson(item)) })).steps;
    return joined[0]?.kind === "assistant" ? { place, steps: joined } : undefined;
  }

  /** Of two runs that have said the same so far, the one that still waits goes on. */
  private longestKnown(gists: string[]): Place[] {
    let history: number | undefined;
    for (const gist of gists) {
      const next = this.histories.get(`${history} ${gist}`);
      if (next === undefined) break;
      history = next;
    }
    const answer = this.lastAnswerIn(history);
    const chain: Place[] = [];
    for (let place = answer; place; place = place.before) chain.push(place);
    return chain.reverse();
  }

  /** A history that ends in the client's steps is a retry, unless another run waits at the answer before them. */
  private lastAnswerIn(history: number | undefined): Place | undefined {
    const latest = this.places.get(history ?? -1)?.at(-1);
    let answer = latest;
    while (answer && this.turns[answer.turn]?.kind !== "model") answer = answer.before;
    return this.places.get(answer?.history ?? -1)?.findLast(({ isContinued }) => !isContinued) ?? latest;
  }

  private addPlace(before: Place | undefined, gist: string, turn: number): Place {
    const key = `${before?.history} ${gist}`;
    const history = this.histories.get(key) ?? this.histories.size;
    const place = { turn, history, before };
    if (before) before.isContinued = true;
    this.histories.set(key, history);
    this.places.set(history, [...(this.places.get(history) ?? []), place]);
    return place;
  }

  private nearestRequest(place: Place | undefined): ModelTurn | undefined {
    for (let earlier = place; earlier; earlier = earlier.before) {
      const turn = this.turns[earlier.turn];
      if (turn?.kind === "model") return turn;
    }
    return this.turns.findLast((turn) => turn.kind === "model");
  }
}
