import { asObject } from "@/lib/json/value";
import { asCode, counted } from "@/lib/schema/wording";
import { legalNames } from "@/lib/wire/tool-name";
import { UnreadablePaste } from "../text/paste";
import { changed, leftOut, namesInWords } from "./notes";
import { asText, type Operation, operationsIn, type PlacedNote } from "./operations";
import { type ApiDocument, readDocument } from "./text/read-document";
import { type ApiTool, ToolMaker } from "./tool-maker";

/** `offset` is in the text that was read. */
type AtOffset<Thing> = Thing & { offset: number };

export interface Api {
  title?: string;
  /** Such as "OpenAPI 3.1". */
  version: string;
  tools: AtOffset<ApiTool>[];
  pathsOffset: number;
  /** Those that are about no one tool. */
  notes: AtOffset<PlacedNote>[];
}

/** In characters, so that all the tools of a description fit in a session. */
const MOST_IN_ALL = 50_000_000;
/** Where most schemas lead to most others, each tool would hold the whole description. Each then gets less room. */
const ROOMS = [500_000, 30_000, 4_000, 0];

/**
 * An OpenAPI description as tools. Undefined if the text is something else, and it throws `UnreadablePaste`. Examples
 * are checked against patterns, which can run for ever, so this belongs where it can be stopped.
 */
export function readApi(text: string): Api | undefined {
  const source = readDocument(text);
  if (!source) return undefined;
  const { root, version, offsetOf } = source;
  const { operations, notes } = operationsIn(root);
  if (operations.length === 0) {
    throw new UnreadablePaste(
      `This ${version} description has no operations under \`paths\`. ${notes[0]?.message ?? ""}`.trim(),
    );
  }
  const maker = new ToolMaker(root);
  const placed = <Thing extends Pick<PlacedNote, "path">>(thing: Thing): AtOffset<Thing> => ({
    ...thing,
    offset: offsetOf(thing.path),
  });
  return {
    title: asText(asObject(root.info).title),
    version,
    tools: toolsOf(operations, maker).map(placed),
    pathsOffset: offsetOf(["paths"]),
    notes: [...repeatedKeyNotes(source), ...[...notes, ...notesOnWhole(source, maker.dropped)].map(placed)],
  };
}

function toolsOf(operations: Operation[], maker: ToolMaker): ApiTool[] {
  const names = namesFor(operations);
  for (const room of ROOMS) {
    const tools: ApiTool[] = [];
    let size = 0;
    for (const operation of operations) {
      const tool = withNoteOnName(maker.make(operation, names.get(operation) as string, room), operation);
      size += tool.definition.length + tool.mock.text.length;
      if (size > MOST_IN_ALL) break;
      tools.push(tool);
    }
    if (tools.length === operations.length) return tools;
  }
  throw new UnreadablePaste("The tools of this description come to more than the limit of 50 MB. Import a part of it.");
}

const idOf = ({ fields }: Operation): string | undefined => asText(fields.operationId);

/** An `operationId` goes before a name that is made up, and one without a Latin letter or digit is of no use. */
function namesFor(operations: Operation[]): Map<Operation, string> {
  const hasId = (operation: Operation): boolean => /[a-z\d]/i.test(idOf(operation) ?? "");
  const [withId, withoutId] = [operations.filter(hasId), operations.filter((operation) => !hasId(operation))];
  const ids = legalNames(
    withId.map((operation) => idOf(operation) as string),
    [],
  );
  const madeUp = withoutId.map(({ label }) =>
    label
      .replace(/^\w+/, (method) => method.toLowerCase())
      .split(/[^\p{L}\p{N}_-]+/u)
      .filter(Boolean)
      .join("_"),
  );
  const names = [...ids, ...legalNames(madeUp, ids)];
  return new Map([...withId, ...withoutId].map((operation, position) => [operation, names[position] as string]));
}

function withNoteOnName(tool: ApiTool, operation: Operation): ApiTool {
  const id = idOf(operation);
  if (id === undefined || id === tool.name) return tool;
  const note = changed(`${asCode(id)} is named ${asCode(tool.name)}, to be unique and legal for every provider.`);
  return { ...tool, notes: [note, ...tool.notes] };
}

function repeatedKeyNotes({ repeatedKeys }: ApiDocument): Api["notes"] {
  return repeatedKeys.map(({ key, offset }) => ({
    ...leftOut(`The key ${asCode(key)} is written twice in one object, and only the last is read.`),
    path: [],
    offset,
  }));
}

function notesOnWhole({ root }: ApiDocument, dropped: Set<string>): PlacedNote[] {
  const notes: PlacedNote[] = [];
  const webhooks = Object.keys(asObject(root.webhooks)).length;
  if (webhooks > 0) {
    notes.push({
      ...changed(`Left out, as calls that the API makes: ${counted(webhooks, "webhook")}.`),
      path: ["webhooks"],
    });
  }
  if (dropped.delete("discriminator")) {
    notes.push({
      ...changed("JSON Schema has no `discriminator`, so it is left out, and a `oneOf` beside it is `anyOf`."),
      path: ["paths"],
    });
  }
  if (dropped.size > 0) {
    notes.push({
      ...changed(`Left out of the schemas, as not JSON Schema: ${namesInWords(dropped)}.`),
      path: ["paths"],
    });
  }
  return notes;
}
