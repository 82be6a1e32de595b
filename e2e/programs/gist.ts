import { canonicalText } from "@/lib/json/canonical";
import { parseStrict } from "@/lib/json/source";
import type { WireId } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { definitionFrom } from "@/lib/wire/tool-definition";
import { type MessagePart, stringIn } from "@/lib/wire/transcript/message";
import { readTranscript } from "@/lib/wire/transcript/transcript";
import { inCamelCase, type Received } from "./model-server";

/** What a request tells the model, however its client spells and groups that. */
export function gistOf(wire: WireId, { url, body: sent }: Received) {
  const body = inCamelCase(wire, sent).replace(/"thinkingLevel": ?"\w+"/, (level) =>
    level.replace(/"[A-Z]+"/, (name) => name.toLowerCase()),
  );
  const transcript = readTranscript(wire, parseStrict(body).source);
  const { tools, stream, [HISTORY_FIELDS[wire]]: history, ...settings } = JSON.parse(body);
  const parts = [];
  for (const { role, parts: own } of transcript.messages.slice(transcript.leadCount)) {
    for (const part of own.map((one) => partGist(one, role))) {
      const last = parts.at(-1);
      const continues = "text" in part && last?.kind === part.kind && last.role === part.role && !last.signature;
      if (continues) Object.assign(last, part, { text: last.text + part.text });
      else if (part.text !== "" || part.signature) parts.push(part);
    }
  }
  const definitions = transcript.tools?.map(({ source }) => definitionFrom(source).definition);
  return {
    url,
    streams: stream === true,
    system: transcript.system,
    settings: withoutDefaults(settings),
    tools: definitions?.map(({ name, description, parameters }) => ({
      name,
      description: description || undefined,
      parameters: canonicalText(parameters),
    })),
    parts,
  };
}

/** Leaves out what says the same as saying nothing. */
function withoutDefaults(settings: Record<string, unknown>) {
  const defaults = ['"auto"', '{"type":"auto"}', '{"functionCallingConfig":{"mode":"AUTO"}}', "{}"];
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => !defaults.includes(JSON.stringify(value))));
}

function partGist(part: MessagePart, role: string) {
  const { kind } = part;
  const signature = stringIn(part, "signature", "encrypted_content", "thoughtSignature");
  if (kind === "call")
    return { kind, id: part.id, name: part.name, args: canonicalText(part.argumentsText), signature };
  if (kind === "result") return { kind, id: part.id, result: unwrapped(part.text), isError: part.isError };
  if (kind === "image") return { kind, ...part.image };
  return kind === "other" ? { kind, type: part.type } : { kind, role, text: part.text, signature };
}

/** Without the object that Gemini's format, or the AI SDK, puts around a result. */
function unwrapped(text: string): string {
  const { source } = parseStrict(text);
  const inner = source?.type === "object" && (source.at("output") ?? source.at("error") ?? source.at("content"));
  return inner ? unwrapped(inner.string ?? inner.text) : canonicalText(text).replace(/^Error: /, "");
}
