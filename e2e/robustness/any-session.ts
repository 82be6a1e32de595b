import * as fc from "fast-check";
import { requestDelta } from "@/lib/session/request-text";
import { sessionSchema } from "@/lib/session/schema";
import { isAssistant } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import { awkwardText } from "./texts";

const count = fc.oneof(fc.nat(50), fc.maxSafeNat());

const stream = fc
  .tuple(fc.array(awkwardText, { maxLength: 12 }), fc.constantFrom("\n\n", "\r\n\r\n"))
  .map(([deltas, end]) =>
    deltas.map((delta, at) => `data: {"id":"${"c".repeat(80)}","n":${at},"delta":"${delta}"}${end}`).join(""),
  );

/** It follows the format's schema, so a field that is added there is generated too. */
function valuesOf(schema): fc.Arbitrary<unknown> {
  const has = (check: string): boolean => schema.pipe?.some(({ type }) => type === check);
  switch (schema.type) {
    case "strict_object": {
      const entries = Object.entries(schema.entries);
      const requiredKeys = entries.filter(([, { type }]) => type !== "optional").map(([key]) => key);
      const fields = Object.fromEntries(entries.map(([key, entry]) => [key, valuesOf(entry)]));
      return fc.record(fields, { requiredKeys, noNullPrototype: true });
    }
    case "optional":
      return valuesOf(schema.wrapped);
    case "nullable":
      return fc.option(valuesOf(schema.wrapped));
    case "array":
      return fc.array(valuesOf(schema.item), { maxLength: 3 });
    case "strict_tuple":
      return fc.tuple(...schema.items.map(valuesOf));
    case "union":
    case "variant":
      return fc.oneof(...schema.options.map(valuesOf));
    case "picklist":
      return fc.constantFrom(...schema.options);
    case "literal":
      return fc.constant(schema.literal);
    case "boolean":
      return fc.boolean();
    case "number":
      return has("safe_integer") ? count : fc.double({ min: 0, noNaN: true, noDefaultInfinity: true });
    case "string":
      return has("regex") ? fc.base64String() : fc.oneof({ arbitrary: awkwardText, weight: 5 }, stream);
    case "custom":
      return fc.array(count);
    default:
      throw new Error(`There is no generator for ${schema.type}.`);
  }
}

function withSoundSetup(owner, texts: string[]) {
  if (!owner.setup) return owner;
  const setup = { ...owner.setup, tools: owner.setup.tools.map((text) => text % texts.length) };
  if ("system" in setup) setup.system %= texts.length;
  return { ...owner, setup };
}

function withSoundBody(request, turns) {
  const previous = turns.findLast(({ kind }) => kind === "model");
  return { ...request, body: requestDelta(turns, previous, `{"messages":${request.body.pieces.join("")}}`) };
}

function soundTurns(drafts, texts: string[]) {
  const turns = [];
  for (const draft of drafts) {
    const id = turns.length;
    const parent = id === 0 || draft.parent === null ? null : draft.parent % id;
    const turn = { ...withSoundSetup(draft, texts), id, parent };
    if (turn.imported) turn.imported = { ...turn.imported, items: turn.imported.items.map((it) => JSON.stringify(it)) };
    if (turn.exchange) turn.exchange = { ...turn.exchange, request: withSoundBody(turn.exchange.request, turns) };
    if (turn.call) turn.call = { ...turn.call, turn: turns.findLastIndex(isAssistant) };
    if (turn.call?.turn !== -1) turns.push(turn);
  }
  return turns;
}

/** Turns each generated number that names a turn, text or series into one that exists. */
function withSoundReferences([draft, firstTurn, laterTurns]): Session {
  const texts = ["", ...draft.texts];
  const turns = soundTurns([firstTurn, ...laterTurns], texts);
  const toTurn = (id) => (typeof id === "number" ? id % turns.length : id);
  const naming = (owner, ...keys) => ({
    ...owner,
    ...Object.fromEntries(keys.filter((key) => key in owner).map((key) => [key, toTurn(owner[key])])),
  });
  const session = { ...naming(draft, "head", "opensOn"), texts, turns, drafts: { ...draft.drafts } };
  const mend = (owner, list, change) => owner[list] && Object.assign(owner, { [list]: owner[list].map(change) });
  mend(session, "tools", (tool, id) => ({ ...tool, id }));
  mend(session, "pastes", (paste) => naming(withSoundSetup(paste, texts), "leaf"));
  mend(session, "notes", (note) => naming(note, "turn"));
  mend(session, "tests", (test) => naming(test, "after"));
  mend(session.drafts, "writings", (writing) => naming(writing, "parent", "edits"));
  if (session.drafts.body) session.drafts.body = naming(session.drafts.body, "parent");
  const repeated = turns.findIndex(({ kind }) => kind === "model");
  if (repeated === -1 || !session.series?.length) return { ...session, series: [], runs: [] };
  mend(session, "series", (series, id) => ({
    ...withSoundSetup(series, texts),
    id,
    turn: repeated,
    request: withSoundBody(series.request, turns),
  }));
  mend(session, "runs", (run) => ({ ...run, series: 0, ...("openedAs" in run && { openedAs: repeated }) }));
  return session;
}

const turn = valuesOf(sessionSchema.entries.turns.item);

export const anySession = fc
  .tuple(
    valuesOf(sessionSchema),
    turn.filter(({ kind }) => kind !== "result"),
    fc.array(turn, { maxLength: 10 }),
  )
  .map(withSoundReferences);
