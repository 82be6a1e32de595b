import { ownersOf, type WrittenEntry } from "@/lib/models/compose/write-history";
import { withWire } from "@/lib/session/connection";
import type { Unplaced } from "@/lib/session/tree";
import type { CallKey, ImportedTurn, Setup, Turn, WireId } from "@/lib/session/types";
import { splitFrames } from "@/lib/wire/frames";
import type { Landing } from "./landing";
import type { Piece, Step } from "./steps";

export type ChangeMarks = Pick<ImportedTurn["imported"], "carriedOver" | "edited">;

/** Adds an imported history to a session's turns, in one pass. */
export class BranchBuilder {
  readonly turns: Turn[];
  head: number | null = null;
  /** For each item so far, the key that its first call has or would have. */
  private readonly firstCalls: CallKey[] = [];

  constructor(
    turns: readonly Turn[],
    private readonly wire: WireId,
    private readonly setup: Setup,
  ) {
    this.turns = [...turns];
  }

  /** Starts from turns that the session has already, which are these entries and these steps alike. */
  keep(entries: WrittenEntry[], steps: Step[]): void {
    const callCounts = steps.flatMap((step) => (step.kind === "assistant" ? step.callCounts : [0]));
    this.countCalls(ownersOf(entries), callCounts);
    const last = entries.at(-1);
    this.head = last ? Math.max(...last.turns) : null;
  }

  add(step: Step, marks: ChangeMarks = {}): void {
    const { wire } = this;
    const { items } = step;
    if (step.kind === "assistant") {
      const imported = { wire, items, covers: 1, ...marks };
      const id = this.push({ kind: "imported", setup: { tools: this.setup.tools }, imported });
      this.countCalls(
        items.map(() => id),
        step.callCounts,
      );
      return;
    }
    step.pieces.forEach((piece, position) => {
      const imported = position === 0 ? { wire, items, covers: step.pieces.length } : { wire, items: [], covers: 0 };
      this.push({ ...this.turnFor(piece), imported: { ...imported, ...marks } });
    });
    this.countCalls([this.turns.length - 1], [0]);
  }

  addResponse({ wire, text, status }: NonNullable<Landing["response"]>, requestBody: string): void {
    const request = { url: "", headers: [], body: { base: null, pieces: [requestBody] }, changes: [], relayed: false };
    const response = { status, headers: [], body: text, frameTimes: splitFrames(text).map(() => 0) };
    this.push({
      kind: "model",
      setup: { ...this.setup, connection: withWire(this.setup.connection, wire) },
      exchange: { startedAt: 0, durationMs: 0, request, response, ending: { kind: "complete" }, imported: true },
    });
  }

  private turnFor(piece: Piece): Unplaced<Turn & { kind: "user" | "result" }> {
    if (piece.kind === "user") return piece;
    const { turn = 0, index = 0 } = this.firstCalls[piece.call.item] ?? {};
    return { kind: "result", source: "imported", ...piece.content, call: { turn, index: index + piece.call.index } };
  }

  private countCalls(owners: number[], callCounts: number[]): void {
    let index = 0;
    owners.forEach((turn, position) => {
      if (turn !== owners[position - 1]) index = 0;
      this.firstCalls.push({ turn, index });
      index += callCounts[position] ?? 0;
    });
  }

  private push(turn: Unplaced<Turn>): number {
    const id = this.turns.length;
    this.turns.push({ ...turn, id, parent: this.head });
    this.head = id;
    return id;
  }
}
