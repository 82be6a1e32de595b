import { textOf } from "@/lib/import/file-text";
import { parseTyped } from "@/lib/json/source";
import { asObject, isObject, type JsonObject, tryParse } from "@/lib/json/value";
import type { ChatTemplate } from "../template";
import { templateFrom, type Variants } from "./config";

const LARGEST_TEXT_MB = 20;

/** A GGUF file, or Jinja files and configurations that belong together. It throws with a message for the user. */
export async function readTemplateFiles(files: File[]): Promise<ChatTemplate> {
  const config: JsonObject = {};
  const templates: [name: string, source: string][] = [];
  for (const file of files) {
    if ((await file.slice(0, 4).text()) === "GGUF") return (await import("./gguf")).readGguf(file);
    const text = await readText(file);
    if (file.name.endsWith(".json")) Object.assign(config, configIn(file.name, text));
    else templates.push([file.name.replace(/\.\w+$/, "").replace(/^chat_template$/, "default"), text]);
  }
  const [only] = templates.length === 1 ? templates : [];
  const variants: Variants = only ? { default: only[1] } : Object.fromEntries(templates);
  return templateFrom(files.map(({ name }) => name).join(", "), config, variants);
}

/** Jinja, or the JSON that holds it. */
export function readPastedTemplate(text: string, namedTokens: Record<string, string>): ChatTemplate {
  const pasted = tryParse(text);
  if (text.trim() === "") throw new Error("Paste a template first.");
  const given = Object.fromEntries(Object.entries(namedTokens).filter(([, token]) => token !== ""));
  return templateFrom("your paste", isObject(pasted) ? pasted : { ...given, chat_template: text });
}

async function readText(file: File): Promise<string> {
  const kinds = "Choose a `.jinja` file, a `tokenizer_config.json` or a GGUF model.";
  if (file.size > LARGEST_TEXT_MB * 1e6) throw new Error(`${file.name} is over ${LARGEST_TEXT_MB} MB. ${kinds}`);
  const text = textOf(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw new Error(`${file.name} is not text. ${kinds}`);
  return text;
}

function configIn(name: string, text: string): JsonObject {
  const { source, problem } = parseTyped(text);
  if (!source) throw new Error(`${name} is not JSON: ${problem.message}.`);
  return asObject(tryParse(source.compact));
}
