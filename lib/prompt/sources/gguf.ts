import { gguf } from "@huggingface/gguf";
import { asArray, asObject, asString, type JsonObject } from "@/lib/json/value";
import type { ChatTemplate } from "../template";
import { templateFrom, type Variants } from "./config";

const TEMPLATE_KEY = /^tokenizer\.chat_template(?:\.(.+))?$/;
/** Values of `tokenizer.ggml.token_type`. */
const CONTROL = 3;
const USER_DEFINED = 4;

/** Reads only the header, so the file's size does not matter. */
export async function readGguf(file: File): Promise<ChatTemplate> {
  const header = await headerOf(file);
  const variants: Variants = {};
  for (const [key, value] of Object.entries(header)) {
    const match = TEMPLATE_KEY.exec(key);
    if (match && typeof value === "string") variants[match[1] ?? "default"] = value;
  }
  const tokens = asArray(header["tokenizer.ggml.tokens"]);
  const added = asArray(header["tokenizer.ggml.token_type"]).flatMap((type, id) =>
    type === CONTROL || type === USER_DEFINED ? [[id, { content: tokens[id], special: type === CONTROL }]] : [],
  );
  const tokenAt = (key: string): string | undefined => asString(tokens[Number(header[`tokenizer.ggml.${key}`])]);
  const config = {
    bos_token: tokenAt("bos_token_id"),
    eos_token: tokenAt("eos_token_id"),
    added_tokens_decoder: Object.fromEntries(added),
  };
  return templateFrom(file.name, config, variants);
}

async function headerOf(file: File): Promise<JsonObject> {
  // The library asks a URL for ranges of bytes. These come from the file, and nothing is requested.
  const readRange = async (_url: unknown, options?: RequestInit): Promise<Response> => {
    const [start = 0, last = 0] = new Headers(options?.headers).get("range")?.match(/\d+/g)?.map(Number) ?? [];
    if (start > file.size) throw new Error("the file ends inside its header");
    return new Response(file.slice(start, last + 1));
  };
  try {
    return asObject((await gguf("https://file.invalid/", { fetch: readRange })).metadata);
  } catch (cause) {
    throw new Error(`${file.name} cannot be read as GGUF: ${(cause as Error).message}.`, { cause });
  }
}
