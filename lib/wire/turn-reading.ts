import type { AssistantTurn, Exchange, WrittenTurn } from "@/lib/session/types";
import { readResponse } from "./reader";
import type { Part, Reading } from "./reading";

const readings = new WeakMap<Exchange | WrittenTurn, Reading>();

/** The parsed view of a turn. It is derived from the stored text, once, and never stored itself. */
export function readingOf(turn: AssistantTurn): Reading {
  const source = turn.kind === "model" ? turn.exchange : turn;
  const reading = readings.get(source) ?? read(turn);
  readings.set(source, reading);
  return reading;
}

function read(turn: AssistantTurn): Reading {
  if (turn.kind === "model") return readResponse(turn.setup.connection.wire, turn.exchange.response?.body ?? "");
  const calls = turn.calls.map((call): Part => ({ kind: "call", ...call }));
  const parts: Part[] = turn.text ? [{ kind: "text", text: turn.text }, ...calls] : calls;
  return { parts, ended: true, unreadFrames: [], assembled: "" };
}

/** Spares reading again an exchange that was read as it arrived. */
export function rememberReading(exchange: Exchange, reading: Reading): void {
  readings.set(exchange, reading);
}
