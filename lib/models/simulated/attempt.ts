export interface WrittenCall {
  name: string;
  argumentsText: string;
  /** The turn ends inside the arguments, as if at the token limit. */
  cutOff?: boolean;
}

/** A call that the model makes, with what it knows about it. */
export interface Attempt {
  call: WrittenCall;
  /** Sentences for the reasoning. */
  reasons: string[];
  /** A sentence for the text of the turn. */
  remark?: string;
  /** Counts from 1, over the tries at one call. */
  number: number;
  /** The one unchanged retry has been spent. */
  wasRetried?: boolean;
  /** Present while the call has a fault that the model was told to commit. */
  fault?: { corrected: WrittenCall; isExplainedBy(words: string): boolean };
}
