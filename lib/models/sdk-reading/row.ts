/** One thing about a response, as the wire has it and as the SDK reports it. */
export interface Row {
  label: string;
  wire?: string;
  sdk?: string;
  /** How they differ, in a few words with code in backticks. Unset when they agree, or differ only in spelling. */
  difference?: string;
}
