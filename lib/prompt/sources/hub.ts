import { asArray, asObject, asString, type JsonObject, tryParse } from "@/lib/json/value";
import type { ChatTemplate } from "../template";
import { templateFrom, type Variants } from "./config";

const HUB = "https://huggingface.co";
const TIME_LIMIT_MS = 30_000;
const MODEL_ID = /^\w[\w.-]*\/\w[\w.-]*$/;
const CONFIG_FILES = ["special_tokens_map.json", "tokenizer_config.json", "chat_template.json"];
const TEMPLATE_FILE = /^(?:chat_template|additional_chat_templates\/([\w.-]+))\.jinja$/;
const BY_HAND =
  "download `tokenizer_config.json` and `chat_template.jinja` while signed in, and choose them under File";

/** Takes an id, or the address of a model's page. It sends no token, and throws with a message for the user. */
export async function fetchFromHub(typed: string): Promise<ChatTemplate> {
  const id = typed.trim().replace(/^(?:https?:\/\/)?(?:huggingface\.co|hf\.co)\/([^/]+\/[^/?#]+).*/, "$1");
  if (!MODEL_ID.test(id)) throw new Error("A model id is an owner and a name, such as `HuggingFaceTB/SmolLM3-3B`.");
  const model = asObject(tryParse(await download(id, `api/models/${id}`)));
  if (model.gated) throw new Error(gated(id));
  const files = asArray(model.siblings).flatMap((file) => asString(asObject(file).rfilename) ?? []);
  const read = (file: string): Promise<string> => download(id, `${id}/resolve/main/${file}`);

  const readConfig = async (file: string): Promise<JsonObject> => asObject(tryParse(await read(file)));
  const readVariant = async (file: string): Promise<[string, string]> => [
    TEMPLATE_FILE.exec(file)?.[1] ?? "default",
    await read(file),
  ];
  const [configs, variants] = await Promise.all([
    Promise.all(CONFIG_FILES.filter((file) => files.includes(file)).map(readConfig)),
    Promise.all(files.filter((file) => TEMPLATE_FILE.test(file)).map(readVariant)),
  ]);
  // A repository of GGUF files has no configuration, but the Hub tells what their headers hold.
  const config = Object.assign({}, asObject(model.gguf), ...configs);
  return templateFrom(id, config, Object.fromEntries(variants) as Variants);
}

const gated = (id: string): string =>
  `\`${id}\` is gated: its files need an account that has accepted its terms. Accept them on its page, ${BY_HAND}.`;

async function download(id: string, path: string): Promise<string> {
  const { response, body } = await get(`${HUB}/${path}`);
  if (response.ok) return body;
  if (response.headers.get("x-error-code") === "GatedRepo") throw new Error(gated(id));
  // The Hub answers 401 for a model that does not exist, so as not to reveal private ones.
  if (response.status === 401 || response.status === 404) {
    throw new Error(`Hugging Face has no public model \`${id}\`. Check the spelling. If it is private, ${BY_HAND}.`);
  }
  throw new Error(`Hugging Face answered ${response.status} for \`${id}\`. Try again later, or ${BY_HAND}.`);
}

async function get(url: string): Promise<{ response: Response; body: string }> {
  try {
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    const response = await fetch(url, { signal, credentials: "omit", referrerPolicy: "no-referrer" });
    return { response, body: await response.text() };
  } catch (cause) {
    throw new Error("Hugging Face could not be reached. Check your connection, or use a file or a paste.", { cause });
  }
}
