import { asArray, asString, type JsonObject } from "@/lib/json/value";
import { readGgufHeader } from "@/lib/models/gguf-header";
import type { ChatTemplate } from "../template";
import { templateFrom, type Variants } from "./config";

const TEMPLATE_KEY = /^tokenizer\.chat_template(?:\.(.+))?$/;
/** Values of `tokenizer.ggml.token_type`. */
const CONTROL = 3;
const USER_DEFINED = 4;

export async function readGguf(file: File): Promise<ChatTemplate> {
  return templateInHeader(file.name, await readGgufHeader(file.name, file));
}

export function templateInHeader(name: string, header: JsonObject): ChatTemplate {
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
  return templateFrom(name, config, variants);
}
