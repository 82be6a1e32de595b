import { endOf } from "@/lib/json/edit-entries";
import { type JsonPath, type JsonSource, nodeAt, parseTyped } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import { editedText } from "./edit-values";
import { type Excerpt, unreadableAt, wholeExcerpt } from "./excerpt";
import { withoutColours } from "./log-lines";
import { type Paste, UnreadablePaste } from "./paste";
import { type Scanned, scan, scannedWith } from "./scan";
import { contentsOf } from "./strings";
import { jsonValue, serialisedIn, spanOfNode, type Value } from "./value";

/** Finds the data in a text, however it was printed. Nothing is evaluated. It throws `UnreadablePaste`. */
export function readPaste(text: string): Paste {
  return readExcerpt(wholeExcerpt(text));
}

/** For what is of no use in part, such as a tool's definition: prose and cuts are refused too. */
export function readWholeData(text: string, { root, cuts } = readPaste(text)): JsonSource {
  const [cut] = cuts;
  if (cut) throw unreadableAt(wholeExcerpt(text), cut.span.start, cut.message);
  const { source, problem } = root ? { source: root, problem: undefined } : parseTyped(text);
  if (!source) throw new UnreadablePaste(`This cannot be read: ${problem?.message}.`);
  return source;
}

function readExcerpt(excerpt: Excerpt): Paste {
  const source = /^\s*[[{/]/.test(excerpt.text) ? parseTyped(excerpt.text).source : undefined;
  return pasteOf(excerpt, source ? scannedWith([jsonValue(excerpt, source)]) : scan(withoutColours(excerpt)));
}

function pasteOf(excerpt: Excerpt, scanned: Scanned): Paste {
  const { values, streams, urls, statuses, unreadRequests } = scanned;
  const isList = values.length > 1;
  const find = (path: JsonPath): { value: Value; node: Value["node"] } | undefined => {
    const value = values[isList ? Number(path[0]) : 0];
    const node = value && nodeAt(value.node, isList ? path.slice(1) : path);
    return node && { value, node };
  };
  const spanOf = (path: JsonPath): Span => {
    const found = find(path);
    if (found) return spanOfNode(found.value, found.node);
    return path.length > 0 ? spanOf(path.slice(0, -1)) : excerpt.spanOf({ start: 0, end: excerpt.text.length });
  };
  return {
    syntax: syntaxOf(scanned, excerpt),
    root: rootOf(values),
    spanOf,
    edited: (edits) => editedText(excerpt.pasted, values, edits),
    inner(path) {
      const found = find(path);
      return found?.node.type === "string" ? innerPaste(found.value, found.node) : undefined;
    },
    classOf: (path) => find(path)?.node.className,
    streams,
    urls,
    statuses,
    cuts: values.flatMap((value, index) =>
      value.cuts.map((cut) => (isList ? { ...cut, path: [index, ...cut.path] } : cut)),
    ),
    unreadRequests,
    hasOnlyIngredients: streams.length === 0 && values.every((value) => value.isIngredient),
  };
}

function syntaxOf({ values, hasCurl }: Scanned, { text }: Excerpt): Paste["syntax"] {
  if (values.length === 0) return "text";
  if (hasCurl) return "curl";
  const printed = values.find((value) => value.language !== "json");
  if (printed || values.length === 1) return printed?.language ?? "json";
  const lines = text.split("\n").filter((line) => !/^\s*(?:```\w*\s*)?$/.test(line));
  const areOneToALine = lines.length === values.length && lines.every((line) => /^[[{].*[\]}]$/s.test(line.trim()));
  return areOneToALine ? "json-lines" : "json-values";
}

function rootOf(values: Value[]): JsonSource | undefined {
  const [first] = values;
  if (!first) return undefined;
  if (values.length === 1 && first.source) return first.source;
  const json = values.map((value) => value.json).join(",");
  const { source, cause } = parseTyped(values.length > 1 ? `[${json}]` : json);
  if (!source) throw unreadableAt(first.excerpt, first.node.offset, cause);
  return source;
}

function innerPaste(value: Value, node: Value["node"]): Paste | undefined {
  const serialised = serialisedIn(value, node);
  if (serialised) return pasteOf(value.excerpt, scannedWith([serialised]));
  if (!/[[{]|\w=/.test(node.value)) return undefined;
  const literals = node.strings ?? [{ start: node.offset, end: endOf(node) }];
  try {
    const paste = readExcerpt(contentsOf(value.excerpt, literals, value.language));
    return paste.root || paste.streams.length > 0 ? paste : undefined;
  } catch (error) {
    if (error instanceof UnreadablePaste) return undefined;
    throw error;
  }
}
