import { isSchema } from "./bare-schema";
import { addLineFacts } from "./line-facts";
import { type Layer, Pasted } from "./pasted";
import {
  historyFieldOf,
  isBareCall,
  isFlatError,
  isMessage,
  isTool,
  isToolPart,
  wireOfEvent,
  wireOfResponse,
} from "./shapes";
import type { Facts, Sighting, ValueSighting } from "./sighting";
import { isTellingUrl } from "./target";
import { isMcpMessage } from "./translate/mcp";
import { isOllamaResponse } from "./translate/ollama";
import { isGenAiRecord } from "./translate/otel-attributes";

/** Only a string with one of these in it is worth parsing. */
const MAY_HOLD_TRAFFIC = /\b(role|messages|contents|input|tools|choices|candidates|type|error|detail|jsonrpc|gen_ai)\b/;
const TOOL_LISTS = new Set(["tools", "functions"]);

/** Everything to do with models in a paste, however it is wrapped, in the order of the text. */
export function sightingsIn(layer: Layer, facts: Facts = {}): Sighting[] {
  const { paste } = layer;
  if (!paste) return [];
  const pointer = layer.prefix.length > 0 ? layer.placeOf([]).pointer : undefined;
  const streams = paste.streams.map((stream): Sighting => ({ kind: "stream", ...stream, pointer, facts }));
  const values = paste.root ? inRoot(new Pasted(paste.root, layer), facts) : [];
  return addLineFacts(values, streams, paste);
}

function inRoot(root: Pasted, facts: Facts): Sighting[] {
  const found = inValue(root, facts);
  if (found.length > 0 || root.layer.prefix.length > 0) return found;
  const schemas = (root.type === "array" ? root.items : [root]).filter(({ source }) => isSchema(source));
  return schemas.map((value) => ({ kind: "tool", value, facts }));
}

function inValue(value: Pasted, facts: Facts): Sighting[] {
  if (value.type === "array") return inList(value, facts);
  if (value.type === "object") return inObject(value, facts);
  const mayHoldData = value.type === "string" && value.text.includes("{") && MAY_HOLD_TRAFFIC.test(value.text);
  const inner = mayHoldData ? value.inner : undefined;
  return inner ? sightingsIn(inner, facts) : [];
}

function inList(list: Pasted, facts: Facts): Sighting[] {
  const found = list.items.flatMap((item) => inValue(item, facts));
  const areItems = found.length > 0 && found.every((one) => one.kind !== "stream" && isItemOf(list, one.value));
  // The values of a log's lines make a list too, and those that are not messages are no part of the conversation.
  const areSeveral = list.path.length === 0 && list.layer.paste?.syntax.startsWith("json-");
  const isLog = areSeveral && found.length < list.items.length;
  if (!areItems || isLog) return found;
  if (found.every(({ kind }) => kind === "tool")) return [{ kind: "tools", value: list, facts }];
  const isHistory = found.some(({ kind }) => kind === "message") && found.every(belongsInHistory);
  return isHistory ? [{ kind: "messages", value: list, facts }] : found;
}

const isItemOf = (list: Pasted, value: Pasted): boolean => list.items[Number(value.path.at(-1))] === value;

/** People append Anthropic's whole response to their history, and it does have a message's fields. */
const belongsInHistory = (one: Sighting): boolean =>
  one.kind === "message" || (one.kind === "response" && one.wire === "anthropic");

function inObject(value: Pasted, outer: Facts): Sighting[] {
  const shape = shapeOf(value);
  if (!shape) return isBareCall(value) && !value.field("type", "id") ? [] : inRecord(value, factsOf(value, outer));
  if (shape.kind !== "request") return [{ ...shape, value, facts: outer }];
  const facts = factsOf(value, outer);
  const answers = ["response", "error"].flatMap((key) => inMember(value, key, facts));
  return [{ ...shape, value, facts }, ...answers];
}

function shapeOf(value: Pasted): Pick<ValueSighting, "kind" | "wire"> | undefined {
  if (isMcpMessage(value)) return { kind: "mcp" };
  if (isGenAiRecord(value)) return { kind: "otel" };
  if (isOllamaResponse(value)) return { kind: "ollama" };
  const eventWire = wireOfEvent(value);
  if (eventWire) return { kind: "event", wire: eventWire };
  const responseWire = value.field("messages", "contents", "input") ? undefined : wireOfResponse(value);
  if (responseWire) return { kind: "response", wire: responseWire };
  if (historyFieldOf(value)) return { kind: "request" };
  if (isMessage(value)) return { kind: "message" };
  if (isToolPart(value)) return { kind: "part" };
  if (isTool(value)) return { kind: "tool" };
  return undefined;
}

/** A log's record, a HAR entry, a batch line or any other object that only wraps what matters. */
function inRecord(record: Pasted, facts: Facts): Sighting[] {
  const found = [...record.members.keys()].flatMap((key) => inMember(record, key, facts));
  const isOnlyError = found.length === 1 && found[0]?.kind === "error-field";
  if (isOnlyError || (found.length === 0 && isFlatError(record))) return [{ kind: "error", value: record, facts }];
  const requests = found.filter(({ kind }) => kind === "request" || kind === "messages");
  // Keys may be sorted, which puts `error` before `request`.
  return requests.length === 1 ? [...requests, ...found.filter((one) => one !== requests[0])] : found;
}

function inMember(record: Pasted, key: string, facts: Facts): Sighting[] {
  const value = record.field(key);
  if (!value) return [];
  if (TOOL_LISTS.has(key) && value.items.some((item) => item.field("name", "function"))) {
    return [{ kind: "tools", value, facts }];
  }
  if (key !== "error") return inValue(value, facts);
  const isDetails = value.field("message", "code") !== undefined && !value.field("error", "body", "response");
  const within = isDetails ? [] : inValue(value, facts);
  const speaks = isDetails || Boolean(value.source.string);
  return within.length === 0 && speaks ? [{ kind: "error-field", value, facts }] : within;
}

function factsOf(record: Pasted, outer: Facts): Facts {
  const urls = [record, record.field("request")].map((one) =>
    one?.string("url", "uri", "endpoint", "path", "base_url"),
  );
  const status = Number(record.field("status", "status_code", "statusCode")?.text);
  return {
    url: urls.find(isTellingUrl) ?? outer.url,
    status: status >= 100 && status < 600 ? status : outer.status,
    batchId: record.string("custom_id") ?? outer.batchId,
  };
}
