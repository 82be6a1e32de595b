/** A tool that is on offer, and not yet part of the session. */
export interface Candidate {
  definition: string;
  name: string;
  summary?: string;
  tags?: string[];
  /** What was changed or left out. Code is in backticks. */
  note?: string;
  /** It is in the session already, and cannot be chosen. */
  added?: boolean;
}
