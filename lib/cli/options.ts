import { type ParseArgsConfig, parseArgs } from "node:util";
import { readBaseUrl } from "@/lib/models/base-url";
import { MASK, SECRET_SHAPE } from "@/lib/session/secrets";
import { UsageError } from "./command-error";

type Options = NonNullable<ParseArgsConfig["options"]>;

export type Parsed<Known extends Options> = ReturnType<typeof parseArgs<{ options: Known; allowPositionals: true }>>;

export function parseOptions<Known extends Options>(args: string[], options: Known, command?: string): Parsed<Known> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // Node goes on to explain how to pass a positional argument that starts with a dash, which is seldom the cause.
    throw new UsageError((error as Error).message.replace(/ To specify a positional argument.*/s, ""), command);
  }
}

/** An argument as a message may repeat it. */
export function quote(argument: string): string {
  return JSON.stringify(readBaseUrl(argument)?.masked ?? argument.replace(SECRET_SHAPE, MASK));
}

const HIGHEST_PORT = 65_535;

export function readPort(text: string | undefined, unset: number, command?: string): number {
  if (text === undefined) return unset;
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new UsageError(`--port must be a whole number from 0 to ${HIGHEST_PORT}, not ${quote(text)}.`, command);
}
