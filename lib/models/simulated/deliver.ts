const FIRST_FRAME_MS = 150;
const FRAME_MS = 25;
/** Long responses send several frames at a time, to end within about two seconds. */
const MAX_PAUSES = 70;
const UNPACED_FRAMES_PER_CHUNK = 64;

/** The frames as a response body, which fails with the signal's reason on abort, as a network body does. */
export function deliver(frames: string[], paced: boolean, signal: AbortSignal): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const framesPerChunk = paced ? Math.ceil(frames.length / MAX_PAUSES) : UNPACED_FRAMES_PER_CHUNK;
  let sent = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let abort: () => void;
  const stop = (): void => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  };
  const pause = (milliseconds: number): Promise<void> =>
    new Promise((resolve) => {
      timer = setTimeout(resolve, milliseconds);
    });

  return new ReadableStream({
    start(controller): void {
      abort = () => {
        stop();
        controller.error(signal.reason);
      };
      signal.addEventListener("abort", abort);
    },
    async pull(controller): Promise<void> {
      if (paced) await pause(sent === 0 ? FIRST_FRAME_MS : FRAME_MS);
      controller.enqueue(encoder.encode(frames.slice(sent, sent + framesPerChunk).join("")));
      sent += framesPerChunk;
      if (sent < frames.length) return;
      stop();
      controller.close();
    },
    cancel: stop,
  });
}
