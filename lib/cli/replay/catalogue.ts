import { createHash } from "node:crypto";
import { wireOfUrl } from "@/lib/import/recognise/target";
import { canonicalText } from "@/lib/json/canonical";
import { parseStrict } from "@/lib/json/source";
import { counted } from "@/lib/schema/wording";
import { requestText } from "@/lib/session/request-text";
import type { ModelTurn, Session, WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { type Difference, differences, differenceWords } from "./difference";

/** The turns that one request got, which are served in their order and then again from the first. */
interface Answers {
  turns: [ModelTurn, ...ModelTurn[]];
  served: number;
}

/** Gemini has the model and the streaming in its path. The other formats' paths say only which they are. */
const operationOf = (wire: WireId, url: string): string => /[^/]+:\w+(?=$|\?)/.exec(url)?.[0] ?? WIRE_NAMES[wire];

const keyOf = (operation: string, body: string): string =>
  createHash("sha256")
    .update(`${operation} ${canonicalText(body)}`)
    .digest("base64");

const operationOfTurn = ({ setup, exchange }: ModelTurn): string =>
  operationOf(setup.connection.wire, exchange.request.url);

/** A session's exchanges, by their requests. */
export class Catalogue {
  readonly size: number;
  private readonly answers = new Map<string, Answers>();

  constructor(private readonly session: Session) {
    const answered = session.turns.filter(
      (turn): turn is ModelTurn =>
        turn.kind === "model" && turn.exchange.response !== undefined && this.bodyOf(turn) !== "",
    );
    for (const turn of answered) {
      const key = keyOf(operationOfTurn(turn), this.bodyOf(turn));
      const known = this.answers.get(key);
      if (known) known.turns.push(turn);
      else this.answers.set(key, { turns: [turn], served: 0 });
    }
    this.size = answered.length;
  }

  /** The turn that answers a request, or why none does. */
  find(path: string, body: string): ModelTurn | string {
    const wire = wireOfUrl(path);
    if (!wire) return "This path is not one for a model's turn, and only those are replayed.";
    const operation = operationOf(wire, path);
    const found = this.answers.get(keyOf(operation, body)) ?? this.nearest(wire, operation, body);
    return typeof found === "string" ? found : (found.turns[found.served++ % found.turns.length] as ModelTurn);
  }

  private nearest(wire: WireId, operation: string, body: string): Answers | string {
    const { source: given, problem } = parseStrict(body);
    if (problem) return `This request is not JSON: ${problem.message}.`;
    let best: { answers: Answers; found: Difference[]; distance: number } | undefined;
    for (const answers of this.answers.values()) {
      const [turn] = answers.turns;
      if (turn.setup.connection.wire !== wire) continue;
      const found = [...differences(given, parseStrict(this.bodyOf(turn)).source)];
      const distance = distanceOf(found) + (isFor(turn, operation) ? 0 : 1);
      if (!best || distance < best.distance) best = { answers, found, distance };
    }
    if (!best) return `No recorded request is in this format, ${WIRE_NAMES[wire]}.`;
    if (best.distance === 0) return best.answers;
    const [turn] = best.answers.turns;
    const [first, ...others] = best.found;
    const words = first
      ? differenceWords(first)
      : `This request is for ${operation}, and the recorded one for ${operationOfTurn(turn)}.`;
    const more = others.length > 0 ? ` ${moreDifferences(others.length)}` : "";
    return `No recorded request matches. The nearest is that of exchange ${this.numberOf(turn)}. ${words}${more}`;
  }

  numberOf(turn: ModelTurn): number {
    return this.session.turns.filter(({ kind, id }) => kind === "model" && id <= turn.id).length;
  }

  private bodyOf(turn: ModelTurn): string {
    return requestText(this.session.turns, turn);
  }
}

/** A pasted request may have come without its URL. */
const isFor = (turn: ModelTurn, operation: string): boolean =>
  turn.exchange.request.url === "" || operationOfTurn(turn) === operation;

/** A missing message is further off than a changed word. */
function distanceOf(found: Difference[]): number {
  return found.reduce((sum, { given, recorded }) => sum + (given && recorded ? 1 : 2), 0);
}

const moreDifferences = (count: number): string =>
  `There ${count === 1 ? "is" : "are"} ${counted(count, "more difference")}.`;
