import { type ChatCompletionParams, type RawCompletionParams, Wllama, WllamaError } from "@wllama/wllama";
import type { JsonObject } from "@/lib/json/value";
import { Refusal, type Runtime } from "@/lib/models/in-browser/runtime";

const WASM = new URL("@wllama/wllama/esm/wasm/wllama.wasm", import.meta.url);
/** For browsers without JSPI or 64-bit memory. wllama would take these from a CDN. */
const COMPATIBLE_WASM = new URL("@wllama/wllama-compat/wasm/wllama.wasm", import.meta.url);
const COMPATIBLE_SCRIPT = new URL("@wllama/wllama-compat/wasm/wllama.js", import.meta.url);

/** The default model needs 115 kB of memory for each token of it. */
const LARGEST_WINDOW = 4096;
/** A stopped request runs to the end of its batch. */
const CPU_BATCH = 64;
const OUT_OF_MEMORY = /alloc|out of memory|enlarge memory|bad_alloc|\bOOM\b/i;
const CRASH = /ABORT|out of bounds|unreachable|has crashed/;

/** llama.cpp as WebAssembly, in a worker of its own. */
export class WllamaRuntime implements Runtime {
  addedOpener: string | undefined;
  hasCrashed = false;
  private readonly wllama: Wllama;
  /** The cause of most failures is only logged, and what is thrown is a side effect of it. */
  private firstComplaint: string | undefined;

  constructor(
    readonly name: string,
    readonly vocabulary: string[],
  ) {
    const ignore = (): void => undefined;
    const error = (words: unknown): void => {
      if (typeof words === "string" && !words.startsWith("Stack trace")) this.firstComplaint ??= words;
    };
    this.wllama = new Wllama({ default: WASM.href }, { logger: { debug: ignore, log: ignore, warn: ignore, error } });
    this.wllama.setCompat({ wasm: COMPATIBLE_WASM.href, worker: COMPATIBLE_SCRIPT.href });
  }

  async load(file: Blob, usesGpu: boolean): Promise<{ window: number; threads: number }> {
    const { wllama } = this;
    const onCpu = { n_gpu_layers: 0, n_batch: CPU_BATCH, n_ubatch: CPU_BATCH };
    await this.explained(async () => {
      await wllama.loadModel([file], { n_ctx: LARGEST_WINDOW, n_parallel: 1, jinja: true, ...(!usesGpu && onCpu) });
      if (!wllama.getLoadedContextInfo().n_vocab) throw new Error("The model could not be loaded.");
    });
    if (wllama.mustAddBosToken()) this.addedOpener = this.vocabulary[wllama.getBOS()];
    const { n_ctx, n_ctx_train } = wllama.getLoadedContextInfo();
    return { window: Math.min(n_ctx, n_ctx_train), threads: wllama.getNumThreads() };
  }

  chat(request: JsonObject, abortSignal: AbortSignal): Promise<unknown> {
    const options = { ...request, abortSignal } as ChatCompletionParams;
    return this.explained(() => this.wllama.createChatCompletion({ ...options, stream: false }));
  }

  complete(request: JsonObject, abortSignal: AbortSignal, onData: (chunk: unknown) => void): Promise<void> {
    const options = { ...request, abortSignal } as RawCompletionParams;
    return this.explained(() => this.wllama.createCompletion({ ...options, stream: true, onData }));
  }

  end(): Promise<void> {
    return this.wllama.exit();
  }

  private async explained<Result>(work: () => Promise<Result>): Promise<Result> {
    this.firstComplaint = undefined;
    try {
      return await work();
    } catch (cause) {
      const thrown = cause instanceof Error ? cause.message : String(cause);
      this.hasCrashed ||= CRASH.test(thrown);
      if (thrown.includes("exceeds the available context size")) {
        throw new Refusal("context_length_exceeded", thrown.replace(", try increasing it", ""));
      }
      const isOwnWords = cause instanceof WllamaError && cause.type === "inference_error";
      const words = isOwnWords ? thrown : (this.firstComplaint ?? thrown);
      throw new Error(OUT_OF_MEMORY.test(words) ? `The browser ran out of memory (${words})` : words, { cause });
    }
  }
}
