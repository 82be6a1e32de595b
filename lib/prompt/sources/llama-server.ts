import { asObject, asString } from "@/lib/json/value";
import type { Access } from "@/lib/models/address";
import { ask, Refused } from "@/lib/models/ask";
import { readBaseUrl } from "@/lib/models/base-url";
import { KEY_PLACEHOLDER } from "@/lib/models/relay-protocol";
import type { Endpoint } from "@/lib/session/types";
import type { ChatTemplate } from "../template";
import { templateFrom } from "./config";

/** `/props` lies beside `/v1` and not under it, so the relay does not serve it and the page asks the server itself. */
export function serverRoot(typed: string): Endpoint {
  const url = readBaseUrl(typed);
  if (!url) throw new Error("Enter the server's URL, starting with http:// or https://.");
  const baseUrl = url.masked.replace(/\/(?:v1|props)(?=\?|$)/, "");
  return { kind: "endpoint", wire: "openai-chat", provider: "llama.cpp", baseUrl, model: "", headerNames: [] };
}

/** The template that a llama.cpp server is using. It throws with a message for the user. */
export async function fetchFromLlamaServer(root: Endpoint, access: Access): Promise<ChatTemplate> {
  // A server with several models needs to be told which.
  const path = root.model === "" ? "/props" : `/props?model=${encodeURIComponent(root.model)}`;
  const answer = await ask(root, { path, headers: [["authorization", `Bearer ${KEY_PLACEHOLDER}`]] }, access).catch(
    explainRefusal,
  );
  const props = asObject(answer);
  const template = asString(props.chat_template);
  if (!template) throw new Error("The answer to `/props` has no `chat_template`. Is this a llama.cpp server?");
  const forTools = asString(props.chat_template_tool_use);
  const file = asString(props.model_path)?.split(/[/\\]/).at(-1);
  const label = `${file || "llama.cpp"} at ${new URL(root.baseUrl).host}`;
  return templateFrom(label, props, { default: template, ...(forTools && { tool_use: forTools }) });
}

function explainRefusal(error: Error): never {
  if (!(error instanceof Refused)) throw error;
  if (error.status === 404) throw new Error("That server has no `/props`. Only llama.cpp's has.", { cause: error });
  if (error.status !== 401) throw error;
  throw new Error("The server wants its key. Connect to it in the model settings, and enter the key there.", {
    cause: error,
  });
}
