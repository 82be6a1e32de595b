import { gguf } from "@huggingface/gguf";
import { asObject, type JsonObject } from "@/lib/json/value";

/** The fields at the start of a model file. Nothing else is read, so its size does not matter. */
export async function readGgufHeader(name: string, file: Blob): Promise<JsonObject> {
  // The library asks a URL for ranges of bytes. These come from the file, and nothing is requested.
  const readRange = async (_url: unknown, options?: RequestInit): Promise<Response> => {
    const [start = 0, last = 0] = new Headers(options?.headers).get("range")?.match(/\d+/g)?.map(Number) ?? [];
    if (start > file.size) throw new Error("the file ends inside its header");
    return new Response(file.slice(start, last + 1));
  };
  try {
    return asObject((await gguf("https://file.invalid/", { fetch: readRange })).metadata);
  } catch (cause) {
    throw new Error(`${name} cannot be read as GGUF: ${(cause as Error).message}.`, { cause });
  }
}
