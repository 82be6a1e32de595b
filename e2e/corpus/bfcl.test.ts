import { expect, test } from "vitest";
import { simulatedFetch } from "@/lib/models/simulated/fetch";
import { readCases } from "./bfcl-cases";

async function toolsCalledFor({ question, function: definitions }) {
  const tools = definitions.map((definition) => ({ type: "function", function: definition }));
  const response = await simulatedFetch("openai-chat")("https://simulated.invalid/v1/chat/completions", {
    method: "POST",
    body: JSON.stringify({ model: "simulated", messages: question.flat(), tools }),
  });
  expect(response.status).toBe(200);
  const { choices } = await response.json();
  return (choices[0].message.tool_calls ?? []).map((call) => call.function.name);
}

function report(label, outcomes) {
  const passed = outcomes.filter(Boolean).length;
  const rate = passed / outcomes.length;
  console.log(`${label}: ${passed} of ${outcomes.length} (${(100 * rate).toFixed(1)}%)`);
  return rate;
}

test("the simulated model calls the right tool, and no other, on BFCL multiple", async () => {
  const answers = readCases("possible_answer", "BFCL_v4_multiple.json");
  const expected = new Map(answers.map(({ id, ground_truth }) => [id, Object.keys(ground_truth[0])[0]]));
  const outcomes = [];
  for (const entry of readCases("BFCL_v4_multiple.json")) {
    const names = await toolsCalledFor(entry);
    outcomes.push(names.length > 0 && names.every((name) => name === expected.get(entry.id)));
  }
  expect(report("multiple, right tool", outcomes)).toBeGreaterThan(0.89);
});

test("the simulated model declines on BFCL irrelevance", async () => {
  const outcomes = [];
  for (const entry of readCases("BFCL_v4_irrelevance.json")) outcomes.push((await toolsCalledFor(entry)).length === 0);
  expect(report("irrelevance, declined", outcomes)).toBeGreaterThan(0.8);
});
