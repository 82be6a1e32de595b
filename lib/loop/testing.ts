import type { Access } from "@/lib/models/address";
import { composeRequest } from "@/lib/models/compose/compose";
import { sendRequest } from "@/lib/models/send";
import { runCheck } from "@/lib/rules/checks";
import { exampleSession } from "@/lib/session/create";
import type { Session, WireId } from "@/lib/session/types";
import { run } from "./drive";
import { evaluateMock } from "./mocks/evaluate";
import { ownHost } from "./own-host";
import type { LoopHost, Runner } from "./runner";

/** Drives the real loop in this process, for tests and benchmarks. */
export function inlineHost(initial: Session, access: Access = { headers: [] }): LoopHost {
  const runner: Runner = {
    compose: composeRequest,
    send: sendRequest,
    check: async (name, subject) => runCheck(name, subject),
    evaluateMock,
  };
  return ownHost(initial, {
    runner,
    signal: new AbortController().signal,
    access: () => access,
    confirm: async () => true,
  });
}

/** The first visit's session after its call, mock result and answer. */
export async function finishedExample(wire: WireId = "openai-chat"): Promise<Session> {
  const host = inlineHost({ ...exampleSession(), connection: { kind: "simulated", wire } });
  await run(host);
  return host.session();
}
