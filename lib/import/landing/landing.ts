import { indentJson } from "@/lib/json/indent";
import type { JsonSource } from "@/lib/json/source";
import { tryParse } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import { CUSTOM_PROVIDER, findProvider } from "@/lib/models/providers";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "@/lib/session/limits";
import type { Connection, Session, Settings, WireId } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { readTranscript, type Transcript } from "@/lib/wire/transcript/transcript";
import { settingsIn } from "@/lib/wire/transcript-settings";
import { type FoundExchange, type FoundRequest, isWholeRequest, wireOfExchange } from "../recognise/found";
import { UnreadablePaste } from "../text/paste";
import { type Step, stepsOf } from "./steps";

/** An exchange as plain data, ready to become a branch of a session. */
export interface Landing {
  /** Of the steps. The connection may speak another. */
  wire: WireId;
  connection: Connection;
  system: string;
  definitions: string[];
  /** The provider's own tools, which the model may have called. */
  builtIn: string[];
  steps: Step[];
  /** Only for a whole request, as it was or would be sent. */
  request?: { body: string; settings: Settings; base: NonNullable<Session["baseRequest"]> };
  response?: { wire: WireId; text: string; status: number };
}

type Landable = Pick<FoundExchange, "target" | "baseUrl" | "isStreamed" | "response"> & {
  request?: Omit<FoundRequest, "placeOf" | "edited">;
};

export function landingOf(exchange: Landable): Landing {
  const { request, response } = exchange;
  const wire = wireOfExchange(exchange);
  const transcript = request && readTranscript(wire, request.body);
  const { tools = [], builtInTools = [], system = "" } = transcript ?? {};
  if (tools.length > MAX_TOOLS) throw new UnreadablePaste(TOO_MANY_TOOLS);
  return {
    wire,
    connection: connectionFor(exchange, wire),
    system,
    definitions: tools.map(({ source }) => indentJson(source.compact)),
    builtIn: builtInTools.map(({ source }) => source.compact),
    steps: transcript ? stepsOf(transcript, request.isTranslated) : [],
    request: transcript && isWholeRequest(request) ? wholeRequest(transcript, exchange.isStreamed) : undefined,
    response: response && { wire: response.wire, text: response.text, status: response.status ?? 0 },
  };
}

/** The endpoint that it was meant for, if that is known. Otherwise the simulated model, in its format. */
function connectionFor({ target, baseUrl: given, request }: Landable, wire: WireId): Connection {
  const preset = findProvider(target.provider ?? "");
  const baseUrl = given ?? preset?.baseUrl;
  if (!baseUrl) return { kind: "simulated", wire };
  const isForeign = request?.isTranslated && preset && !preset.wires.includes(wire);
  return {
    kind: "endpoint",
    wire: isForeign ? preset.wires[0] : wire,
    provider: preset?.id ?? CUSTOM_PROVIDER,
    baseUrl,
    model: target.model ?? "",
    headerNames: [],
  };
}

function wholeRequest(transcript: Transcript, isStreamed: boolean | undefined): Landing["request"] {
  const { wire, body, messages, leadCount } = transcript;
  const lead = messages.slice(0, leadCount).map(({ source }) => new RawJson(source.compact));
  const fields = Object.fromEntries(body.members.map(([field, value]) => [field, new RawJson(value.compact)]));
  const base = { wire, body: writeJson({ ...fields, [HISTORY_FIELDS[wire]]: lead }) };
  const settings = settingsIn(transcript);
  return { body: strictText(body), settings: { ...settings, stream: isStreamed ?? settings.stream }, base };
}

/** As it was written, unless that needed forgiving. */
function strictText(body: JsonSource): string {
  return tryParse(body.text) === undefined ? body.compact : body.text;
}
