import { expect, test } from "vitest";
import { send, step } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { exampleSession } from "@/lib/session/create";
import { composeRequest } from "./compose";
import { planRequest } from "./plan";

const host = inlineHost({
  ...exampleSession(),
  connection: { kind: "simulated", wire: "anthropic" },
  settings: { stream: true, reasoning: "high" },
});
await send(host);
await step(host);

/** The next request, as if this model had thought and made the call. */
async function nextRequest(model, change) {
  const session = structuredClone(host.session());
  const baseUrl = "http://127.0.0.1:1/v1";
  session.connection = { kind: "endpoint", wire: "anthropic", provider: "custom", baseUrl, model, headerNames: [] };
  session.turns[1].setup.connection = session.connection;
  change(session);
  const { body, headers, changes } = await composeRequest(planRequest(session));
  return { body: JSON.parse(body), beta: new Map(headers).get("anthropic-beta") ?? "", changes: changes.join("\n") };
}

const newSystem = (session) => Object.assign(session, { system: "Be brief." });
const newTool = ({ tools: [tool] }) =>
  Object.assign(tool, { definition: tool.definition.replace("current", "present") });
const newLayout = ({ tools: [tool] }) =>
  Object.assign(tool, { definition: JSON.stringify(JSON.parse(tool.definition)) });

test.each([
  ["claude-fable-5-1", newSystem],
  ["claude-opus-5-5", newTool],
  ["claude-sonnet-5-6", newTool],
])("%s is asked to drop thinking that no longer fits, and the block still goes back", async (model, change) => {
  const { body, beta, changes } = await nextRequest(model, change);
  expect(body.thinking).toMatchObject({ type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } });
  expect(beta.match(/thinking-binding-controls-2026-08-01/g)).toHaveLength(1);
  expect(changes).toContain("have changed since");
  expect(body.messages[1].content[0]).toMatchObject({ type: "thinking", signature: expect.any(String) });
});

test.each([
  ["claude-fable-5-1", newLayout],
  ["claude-haiku-4-5", newSystem],
  ["claude-sonnet-5", newSystem],
])("%s is asked nothing when its thinking still holds", async (model, change) => {
  const { body, beta } = await nextRequest(model, change);
  expect(body.thinking.block_binding).toBeUndefined();
  expect(beta).not.toContain("thinking-binding");
});
