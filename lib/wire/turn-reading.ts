import type { Exchange, ModelTurn } from "@/lib/session/types";
import { readResponse } from "./reader";
import type { Reading } from "./reading";

const readings = new WeakMap<Exchange, Reading>();

/** The parsed view of a turn. It is derived from the stored text, once, and never stored itself. */
export function readingOf({ exchange, setup }: ModelTurn): Reading {
  const reading = readings.get(exchange) ?? readResponse(setup.connection.wire, exchange.response?.body ?? "");
  readings.set(exchange, reading);
  return reading;
}

/** Spares reading again an exchange that was read as it arrived. */
export function rememberReading(exchange: Exchange, reading: Reading): void {
  readings.set(exchange, reading);
}
