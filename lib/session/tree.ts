import { contentOf } from "./result-content";
import type {
  AssistantTurn,
  CallKey,
  ModelTurn,
  ResultContent,
  ResultTurn,
  Session,
  Setup,
  StoredPaste,
  Turn,
} from "./types";

export type Unplaced<T> = T extends Turn ? Omit<T, "id" | "parent"> : never;

export const isAssistant = (turn: Turn): turn is AssistantTurn => "setup" in turn;

/** Positions in the session's `texts`. */
export const textsOfSetup = ({ system, tools }: Setup): number[] => [system, ...tools];

export function textsUsedBy(turn: Turn): number[] {
  if (turn.kind === "model") return textsOfSetup(turn.setup);
  return isAssistant(turn) ? turn.setup.tools : [];
}

export function offeredDefinitions({ tools }: Pick<Session, "tools">): string[] {
  return tools.filter(({ enabled }) => enabled).map(({ definition }) => definition);
}

/** The turns from the start of the conversation to `leaf`. */
export function branchTo(turns: readonly Turn[], leaf: number | null): Turn[] {
  const branch: Turn[] = [];
  for (let id = leaf; id !== null;) {
    const turn = turns[id] as Turn;
    branch.push(turn);
    id = turn.parent;
  }
  return branch.reverse();
}

export function addTurn(session: Session, parent: number | null, content: Unplaced<Turn>): Session {
  const id = session.turns.length;
  return { ...session, turns: [...session.turns, { ...content, id, parent }], head: id };
}

/** A model turn is added when its request leaves, and written once more when the response has ended. */
export function finishTurn(session: Session, turn: ModelTurn): Session {
  return { ...session, turns: session.turns.with(turn.id, turn) };
}

export function childrenByParent(turns: readonly Turn[]): Map<number | null, number[]> {
  const children = new Map<number | null, number[]>();
  for (const { id, parent } of turns) {
    const siblings = children.get(parent) ?? [];
    siblings.push(id);
    children.set(parent, siblings);
  }
  return children;
}

/** The end of the branch through this turn that was extended last. */
export function leafThrough(turns: readonly Turn[], id: number): number {
  const descendants = new Set([id]);
  let leaf = id;
  for (const turn of turns) {
    if (turn.parent === null || !descendants.has(turn.parent)) continue;
    descendants.add(turn.id);
    leaf = turn.id;
  }
  return leaf;
}

export function showBranchThrough(session: Session, id: number): Session {
  return { ...session, head: leafThrough(session.turns, id) };
}

export const sameCall = (a: CallKey, b: CallKey): boolean => a.turn === b.turn && a.index === b.index;

/** For a result that moves, since the items that it was imported in belong to their place. */
export const withoutItems = ({ imported, ...result }: ResultTurn): ResultTurn => result;

/** Makes a sibling with the new result. The results of parallel calls that followed it are carried over. */
export function editResult(session: Session, result: ResultTurn, content: ResultContent): Session {
  const branch = branchTo(session.turns, session.head);
  const { how, images, imported, mcp, ...kept } = result;
  let edited = addTurn(session, result.parent, { ...kept, ...contentOf(content), source: "hand-written" });
  for (const later of branch.slice(branch.indexOf(result) + 1)) {
    if (later.kind !== "result") break;
    edited = addTurn(edited, edited.head, withoutItems(later));
  }
  return edited;
}

/** Adds the texts that the session does not hold yet, and gives the position of each. */
export function internTexts(known: readonly string[], wanted: string[]): { texts: string[]; positions: number[] } {
  const texts = [...known];
  const positionOf = new Map(texts.map((text, position) => [text, position]));
  const positions = wanted.map((text) => {
    const position = positionOf.get(text) ?? texts.push(text) - 1;
    positionOf.set(text, position);
    return position;
  });
  return { texts, positions };
}

/** A set-up with its texts in place of their positions. */
export interface FullSetup extends Pick<Setup, "connection" | "settings"> {
  system: string;
  definitions: string[];
}

export function internFullSetup(known: readonly string[], full: FullSetup): { texts: string[]; setup: Setup } {
  const { texts, positions } = internTexts(known, [full.system, ...full.definitions]);
  const [system = 0, ...tools] = positions;
  return { texts, setup: { connection: full.connection, settings: full.settings, system, tools } };
}

/** The present set-up, as a turn or a paste records it. */
export function internSetup(known: readonly string[], session: Session): { texts: string[]; setup: Setup } {
  return internFullSetup(known, { ...session, definitions: offeredDefinitions(session) });
}

/** The latest paste that the visible branch continues. */
export function pasteOnBranch({
  pastes = [],
  turns,
  head,
}: Pick<Session, "pastes" | "turns" | "head">): StoredPaste | undefined {
  if (pastes.length === 0) return undefined;
  const onBranch = new Set(branchTo(turns, head).map(({ id }) => id));
  return pastes.findLast(({ leaf }) => leaf === null || onBranch.has(leaf));
}

/** One past the highest, among tools or series. */
export function nextId(items: readonly { id: number }[]): number {
  return items.reduce((next, { id }) => Math.max(next, id + 1), 0);
}
