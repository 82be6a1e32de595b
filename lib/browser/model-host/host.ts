import { asArray, type JsonObject } from "@/lib/json/value";
import { readGgufHeader } from "@/lib/models/gguf-header";
import { browserFetch } from "@/lib/models/in-browser/fetch";
import { templateInHeader } from "@/lib/prompt/sources/gguf";
import type { LoadedModel } from "../model-store";
import { WllamaRuntime } from "./wllama-runtime";

// This runs in the exchange worker. The runtime starts its own from a blob, which the page's policy would refuse.

interface Source {
  name: string;
  file: Blob;
  header: JsonObject;
}

let running: { source: Source; runtime: WllamaRuntime; usesGpu: boolean } | undefined;
/** Goes up at each unloading, so that a load can tell that it was cancelled. */
let generation = 0;

export async function loadModel(name: string, file: Blob): Promise<LoadedModel> {
  unloadModel();
  const mine = generation;
  const source = { name, file, header: await readGgufHeader(name, file) };
  const startUnlessCancelled = (usesGpu: boolean): Promise<LoadedModel> => {
    if (mine !== generation) throw new Error("Loading was cancelled.");
    return start(source, usesGpu);
  };
  if (!(await hasGpu())) return startUnlessCancelled(false);
  return startUnlessCancelled(true).catch(async (error: Error) => ({
    ...(await startUnlessCancelled(false)),
    gpuProblem: error.message,
  }));
}

export function unloadModel(): void {
  generation++;
  running?.runtime.end();
  running = undefined;
}

export const answer = browserFetch(async () => {
  if (running?.runtime.hasCrashed) {
    await running.runtime.end();
    await start(running.source, running.usesGpu);
  }
  if (!running) throw new Error("No model is loaded.");
  return running.runtime;
});

async function start(source: Source, usesGpu: boolean): Promise<LoadedModel> {
  const { name, file, header } = source;
  const template = header["tokenizer.chat_template"] ? templateInHeader(name, header) : undefined;
  const runtime = new WllamaRuntime(name, asArray(header["tokenizer.ggml.tokens"]).map(String));
  running = { source, runtime, usesGpu };
  try {
    return { name, template, usesGpu, ...(await runtime.load(file, usesGpu)) };
  } catch (cause) {
    await runtime.end();
    if (running?.runtime === runtime) running = undefined;
    throw new Error(`${name} could not be loaded: ${(cause as Error).message}`, { cause });
  }
}

/** An adapter that is emulated in software is slower than the CPU build. */
async function hasGpu(): Promise<boolean> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return Boolean(adapter && !adapter.info?.isFallbackAdapter);
}
