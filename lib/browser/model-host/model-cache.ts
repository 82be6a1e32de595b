import { DEFAULT_MODEL, formatSize } from "@/lib/models/in-browser/default-model";

const CACHE = "toolfiddle-models";
const { url, bytes } = DEFAULT_MODEL;
const HOST = new URL(url).host;

export async function cachedModel(): Promise<Blob | undefined> {
  return (await caches.match(url, { cacheName: CACHE }))?.blob();
}

export async function removeCachedModel(): Promise<void> {
  await caches.delete(CACHE);
}

/** The cache takes a response whole or not at all, so nothing is left of a download that fails. */
export async function downloadModel(
  signal: AbortSignal,
  onProgress: (received: number, total: number) => void,
): Promise<Blob> {
  const response = await requestModel(signal);
  const total = Number(response.headers.get("content-length")) || bytes;
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      if (received > bytes) throw new RangeError("The file is too large.");
      onProgress(received, total);
      controller.enqueue(chunk);
    },
  });
  try {
    await (await caches.open(CACHE)).put(url, new Response(response.body?.pipeThrough(counter, { signal })));
  } catch (cause) {
    throw new Error(whyNotKept(cause as Error, received, total), { cause });
  }
  const file = await cachedModel();
  if (!file) throw new Error("The browser discarded the model as soon as it was saved. Free some disk space.");
  return file;
}

async function requestModel(signal: AbortSignal): Promise<Response> {
  const options = { signal, credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;
  const response = await fetch(url, options).catch((cause) => {
    throw new Error(`${HOST} could not be reached. Check your connection, or open a GGUF file.`, { cause });
  });
  if (response.ok) return response;
  throw new Error(`${HOST} answered ${response.status}. Try again later, or open a GGUF file.`);
}

function whyNotKept({ name }: Error, received: number, total: number): string {
  if (received > bytes) return `${HOST} sent more than the stated ${formatSize(bytes)}, so nothing was kept.`;
  if (name === "QuotaExceededError" || received === total) {
    return `This browser has no room to keep ${formatSize(total)}. Free some disk space, leave private browsing, or open a GGUF file.`;
  }
  return `The download broke off after ${formatSize(received)} of ${formatSize(total)}, and nothing was kept. Try again.`;
}
