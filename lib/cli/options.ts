import { type ParseArgsConfig, parseArgs } from "node:util";
import { readBaseUrl } from "@/lib/models/base-url";
import { MASK, SECRET_SHAPE } from "@/lib/session/secrets";
import { UsageError } from "./command-error";

type Options = NonNullable<ParseArgsConfig["options"]>;

type Parsed<Known extends Options> = ReturnType<typeof parseArgs<{ options: Known; allowPositionals: true }>>;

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

export function refusePositionals([stray]: string[], command?: string): void {
  if (stray !== undefined) throw new UsageError(`Unexpected argument ${quote(stray)}.`, command);
}

export function readChoice<Choice extends string>(
  flag: string,
  text: string,
  choices: readonly Choice[],
  command?: string,
): Choice {
  const choice = choices.find((known) => known === text);
  if (choice === undefined)
    throw new UsageError(`--${flag} must be one of ${choices.join(", ")}, not ${quote(text)}.`, command);
  return choice;
}

export function readWholeNumber(flag: string, text: string, [least, most]: [number, number], command?: string): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`--${flag} must be a whole number from ${least} to ${most}, not ${quote(text)}.`, command);
}

const HIGHEST_PORT = 65_535;

export function readPort(text: string | undefined, unset: number, command?: string): number {
  return text === undefined ? unset : readWholeNumber("port", text, [0, HIGHEST_PORT], command);
}
