import { expect, test } from "vitest";
import { splitFrames } from "./frames";
import { readResponse } from "./reader";
import { dataFrame } from "./reply";
import { TokenReader, tokensBefore } from "./tokens";

function tokensOf(wire, body) {
  const reader = new TokenReader(wire);
  for (const frame of splitFrames(body)) reader.add(frame);
  return reader.tokens;
}

const gist = (tokens) =>
  tokens.map(({ text, probability, runnersUp }) => [text, probability.toFixed(2), runnersUp.map(({ text }) => text)]);

const entry = (token) => {
  const own = { token, logprob: Math.log(0.3) };
  return { ...own, top_logprobs: [{ token: "low", logprob: -5 }, own, { token: "high", logprob: -0.5 }] };
};
const candidate = ({ token, logprob }) => ({ token, logProbability: logprob });
const WORDS = ["Hi", " there"];
const part = { type: "output_text", text: WORDS.join(""), logprobs: WORDS.map(entry) };
const response = { status: "completed", output: [{ type: "message", role: "assistant", content: [part] }] };

const STREAMS = {
  "openai-chat": WORDS.map((word) => ({
    choices: [{ delta: { content: word }, logprobs: { content: [entry(word)] } }],
  })),
  "openai-responses": [
    ...WORDS.map((delta) => ({ type: "response.output_text.delta", delta, logprobs: [entry(delta)] })),
    { ...part, type: "response.output_text.done" },
    { type: "response.completed", response },
  ],
  gemini: WORDS.map((text) => {
    const topCandidates = [{ candidates: entry(text).top_logprobs.map(candidate) }];
    const logprobsResult = { chosenCandidates: [candidate(entry(text))], topCandidates };
    return { candidates: [{ content: { parts: [{ text }] }, logprobsResult }] };
  }),
};

test.each(Object.keys(STREAMS))("%s gives each token once, streamed or assembled", (wire) => {
  const body = STREAMS[wire].map((data) => dataFrame(data)).join("");
  const expected = WORDS.map((word) => [word, "0.30", ["high", "low"]]);
  const tokens = tokensOf(wire, body);
  expect(gist(tokens)).toEqual(expected);
  expect([0, 1, 2].map((frame) => tokensBefore(tokens, frame))).toEqual([0, 1, 2]);
  expect(gist(tokensOf(wire, readResponse(wire, body).assembled))).toEqual(expected);
});

test("other choices, empty lists and broken frames give no token, and a missing figure is not made up", () => {
  const frames = [
    { choices: [{ index: 1, logprobs: { content: [entry("second choice")] } }] },
    { choices: [{ logprobs: { content: null } }] },
    { choices: [{ logprobs: { content: [{ token: "a", logprob: null, top_logprobs: 3 }] } }] },
  ];
  const body = `data: {"logprobs": {\n\n${frames.map((data) => dataFrame(data)).join("")}`;
  expect(tokensOf("openai-chat", body)).toEqual([{ text: "a", runnersUp: [], frame: 3 }]);
});
