import { textCallingOf } from "@/lib/session/calling";
import type { AssistantTurn, Exchange, WrittenTurn } from "@/lib/session/types";
import { importedParts } from "./imported-parts";
import { readResponse } from "./reader";
import type { Part, Reading } from "./reading";

const readings = new WeakMap<Exchange | AssistantTurn, Reading>();

/** The parsed view of a turn. It is derived from the stored text, once, and never stored itself. */
export function readingOf(turn: AssistantTurn): Reading {
  const source = turn.kind === "model" ? turn.exchange : turn;
  const reading = readings.get(source) ?? read(turn);
  readings.set(source, reading);
  return reading;
}

function read(turn: AssistantTurn): Reading {
  if (turn.kind === "model") {
    const { connection, settings } = turn.setup;
    return readResponse(connection.wire, turn.exchange.response?.body ?? "", textCallingOf(settings));
  }
  const parts = turn.kind === "written" ? writtenParts(turn) : importedParts(turn.imported.wire, turn.imported.items);
  return { parts, ended: true, unreadFrames: [], assembled: "" };
}

function writtenParts({ text, calls }: WrittenTurn): Part[] {
  const parts = calls.map((call): Part => ({ kind: "call", ...call }));
  return text ? [{ kind: "text", text }, ...parts] : parts;
}

/** Spares reading again an exchange that was read as it arrived. */
export function rememberReading(exchange: Exchange, reading: Reading): void {
  readings.set(exchange, reading);
}
