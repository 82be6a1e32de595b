import type { Span } from "@/lib/json/span";

/** What the text around a written call says about it. */
export interface Surroundings {
  /** The sentence before it announces an example. */
  isExample: boolean;
  startsLine: boolean;
  /** A sentence runs on around it. */
  isInSentence: boolean;
  /** No prose follows. A model that calls a tool stops there. */
  endsText: boolean;
}

const NOT_PROSE = /```\w*|<[^<>\s]{1,40}>/g;
const EXAMPLE_CUE =
  /\b(examples?|for instance|e\.g\.|looks? like|like (this|so)|such as|syntax|would (be|look|call|write|send|emit)|(this|following) format|format (is|of)|(is|are) written)(?![\w.]\w)/i;
const LONGEST_SENTENCE = 300;

/** Each of a text's calls, which are in order, with its surroundings. */
export function surroundingsOf<Call extends { span: Span }>(text: string, calls: Call[]): [Call, Surroundings][] {
  const gaps = [...calls, undefined].map((call, position) =>
    text.slice(calls[position - 1]?.span.end, call?.span.start),
  );
  // What a model thought before it answered does not introduce the answer.
  const proseOf = gaps.map((gap) => (gap.split("</think>").at(-1) ?? "").replace(NOT_PROSE, ""));
  const hasWords = proseOf.map((prose) => /\p{L}/u.test(prose));
  const lastWithWords = hasWords.lastIndexOf(true);
  let isExample = false;
  let startsLine = true;
  return calls.map((call, position) => {
    const before = proseOf[position] ?? "";
    // With no words in between, a call is in the same position as the one before it.
    if (hasWords[position]) {
      isExample = EXAMPLE_CUE.test(lastSentence(before));
      startsLine = before.slice(before.lastIndexOf("\n") + 1).trim() === "";
    }
    const isInSentence = !startsLine && /^[ ,]+\p{Ll}/u.test(proseOf[position + 1] ?? "");
    return [call, { isExample, startsLine, isInSentence, endsText: lastWithWords <= position }];
  });
}

function lastSentence(prose: string): string {
  const sentences = prose
    .trimEnd()
    .slice(-LONGEST_SENTENCE)
    .split(/\n|(?<=[.!?])\s+(?=\p{Lu})/u);
  return sentences.at(-1) ?? "";
}
