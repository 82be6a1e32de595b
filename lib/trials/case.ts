import type { Runner } from "@/lib/loop/runner";
import type { ModelTurn, Session } from "@/lib/session/types";

/** Choosing the tool, valid arguments, right values, and how the rest of the loop ended. */
export const ASPECTS = ["tool", "valid", "values", "outcome"] as const;
export type Aspect = (typeof ASPECTS)[number];

export interface Score {
  passed: boolean;
  /** What was expected and what came, with code in backticks. Empty for a pass. */
  reasons: string[];
  /** An aspect is absent when the case does not ask about it, or the run did not get that far. */
  scores: Partial<Record<Aspect, boolean>>;
}

/** What came back. */
export interface Attempt {
  /** The case's session with the run added, and its last turn as the head. */
  session: Session;
  /** The model's first turn, which arrived whole. */
  turn: ModelTurn;
  /** Why the rest of the loop did not reach an answer. */
  unfinished?: string;
}

export interface TestCase {
  id: string;
  /** As it stands before the model's turn, which will follow its head. */
  session: Session;
  /** The rest of the loop runs on mocks before the case is judged. */
  finishesLoop?: boolean;
  /** Rejects, with a message for the user, if it cannot tell. */
  judge(attempt: Attempt, runner: Runner): Promise<Score>;
}
