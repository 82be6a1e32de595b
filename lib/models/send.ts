import { MAX_BYTES } from "@/lib/session/limits";
import { createMasker } from "@/lib/session/secrets";
import type { Ending } from "@/lib/session/types";
import type { Outgoing } from "./address";
import { type ConnectOptions, connect } from "./connect";
import { Intake, type Progress } from "./intake";
import { yielder } from "./yielder";

export interface Sent {
  ending: Ending;
  durationMs: number;
}

export interface SendOptions extends ConnectOptions {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

const YIELD_EVERY_MS = 40;

/** Sends one request, with no retry, and reports the response as it arrives. */
export async function sendRequest(outgoing: Outgoing, body: string, options: SendOptions): Promise<Sent> {
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const mask = createMasker(outgoing.secrets, body);
  const response = await connect(outgoing, body, options);
  const ending =
    "kind" in response
      ? response
      : await receive(response, new Intake(response, outgoing, mask, elapsed, options.onProgress), options.signal);
  return { ending: ending.detail ? { ...ending, detail: mask(ending.detail, true) } : ending, durationMs: elapsed() };
}

async function receive(response: Response, intake: Intake, signal: AbortSignal): Promise<Ending> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let received = 0;
  const yieldIfDue = yielder(YIELD_EVERY_MS);
  try {
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      received += chunk.value.length;
      if (received > MAX_BYTES) {
        await reader?.cancel();
        return { kind: "too-large" };
      }
      intake.add(decoder.decode(chunk.value, { stream: true }));

      // Buffered chunks resolve without a turn of the event loop, in which Stop and the reports would get through.
      await yieldIfDue();
    }
    return { kind: "complete" };
  } catch (error) {
    return signal.aborted ? { kind: "stopped" } : { kind: "dropped", detail: (error as Error).message };
  } finally {
    intake.end(decoder.decode());
  }
}
