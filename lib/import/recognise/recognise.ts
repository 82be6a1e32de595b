import { findLeakedCalls } from "@/lib/rules/text/leaked-calls";
import { unreadableAt, wholeExcerpt } from "../text/excerpt";
import { type Paste, UnreadablePaste } from "../text/paste";
import { readPaste } from "../text/read-paste";
import { errorLinesIn } from "./error-lines";
import { exchangeOf, exchangesOf } from "./exchanges";
import { sightingsIn } from "./find-sightings";
import type { Found } from "./found";
import { gather } from "./gather";
import { inOrder } from "./line-facts";
import { type Layer, layerOf, Pasted } from "./pasted";
import { translated } from "./requests";
import { isBareCall } from "./shapes";
import type { Sighting } from "./sighting";
import { whyUnrecognised } from "./unrecognised";

const SETTINGS: Partial<Record<Paste["syntax"], string>> = {
  curl: "in a curl command",
  python: "as Python prints it",
  javascript: "as JavaScript prints it",
  "json-lines": "in JSON Lines",
};

/** Text that has these is a damaged record of a conversation, even if a model's call is quoted in it. */
const RECORD_KEY = /["']?\b(role|messages|contents|choices|candidates)["']?\s*[:=]\s*["'[]/;

/** Works out what a paste holds. `provider` is who it was meant for, if the user has said. */
export function recognise(text: string, provider?: string): Found {
  let paste: Paste;
  try {
    paste = readPaste(text);
  } catch (error) {
    const found = error instanceof UnreadablePaste && !RECORD_KEY.test(text) && asModelText(text, provider);
    if (found) return found;
    throw error;
  }
  const layer = layerOf(paste, [], []);
  const inData = sightingsIn(layer);
  const hasErrorBody = inData.some(({ kind }) => kind === "error" || kind === "error-field");
  const seen = hasErrorBody ? inData : inOrder(inData, errorLinesIn(text));
  const [unread] = paste.unreadRequests;
  // What goes into a request does not stand in for it. Other requests and errors are still worth reading.
  if (unread && paste.hasOnlyIngredients && seen.length === inData.length)
    throw unreadableAt(wholeExcerpt(text), unread.span.start, unread.cause);
  // The arguments of a call in a model's text can look like anything, but seldom like a conversation or a schema.
  const isFunctionObject = paste.syntax === "json" && paste.root?.at("arguments")?.type === "string";
  const modelText = seen.every(isSlight) && !isFunctionObject && asModelText(text, provider);
  if (modelText) return modelText;

  const sightings = seen.length > 0 ? seen : bareCallsIn(layer);
  const setting = SETTINGS[paste.syntax];
  const [first, ...others] = exchangesOf(gather(sightings), provider).map((exchange) =>
    setting ? { ...exchange, description: `${exchange.description}, ${setting}` } : exchange,
  );
  if (!first) throw new UnreadablePaste(whyUnrecognised(paste, sightings, text));
  const unreadCuts = paste.unreadRequests.map(({ span, cause }) => ({
    span,
    message: `this request was not read, since ${cause}`,
  }));
  return { exchanges: [first, ...others], cuts: [...cutsThatMatter(layer.cuts, sightings), ...unreadCuts] };
}

function isSlight(sighting: Sighting): boolean {
  if (sighting.kind === "tool")
    return !sighting.value.field("function", "parameters", "input_schema", "inputSchema", "properties");
  return sighting.kind === "error" && !sighting.value.field("error");
}

function asModelText(text: string, provider: string | undefined): Found | undefined {
  if (findLeakedCalls(text).calls.length === 0) return undefined;
  const messages = [{ role: "assistant", content: text.replace(/^\uFEFF/, "") }];
  const asked = translated("model-text", { messages }, () => ({ span: { start: 0, end: text.length } }));
  return { exchanges: [exchangeOf({ asked }, provider)], cuts: [] };
}

function bareCallsIn(layer: Layer): Sighting[] {
  const root = layer.paste?.root && new Pasted(layer.paste.root, layer);
  const values = root?.type === "array" ? root.items : root ? [root] : [];
  return values.filter(isBareCall).map((value) => ({ kind: "part", value, facts: {} }));
}

/** Those in what was recognised or beside it, and not those in a record's headers or a stack trace. */
function cutsThatMatter(cuts: Found["cuts"], sightings: Sighting[]): Found["cuts"] {
  if (cuts.length === 0) return cuts;
  const parentOf = (pointer: string): string => pointer.slice(0, Math.max(pointer.lastIndexOf("/"), 0));
  const used = new Set(sightings.map((one) => (one.kind === "stream" ? one.pointer : one.value.place.pointer)));
  const holders = new Set([...used].map((pointer) => parentOf(pointer ?? "")));
  const isWithin = (pointer: string): boolean => used.has(pointer) || (pointer !== "" && isWithin(parentOf(pointer)));
  return cuts.filter(({ pointer = "" }) => {
    if (/\/headers(\/|$)/i.test(pointer) && !pointer.includes("/properties/")) return false;
    return isWithin(pointer) || holders.has(pointer) || holders.has(parentOf(pointer));
  });
}
