import { constants, deflateRawSync } from "node:zlib";
import { emptySession } from "@/lib/session/create";
import { compress } from "@/lib/session/link/compression";
import { seal } from "@/lib/session/link/envelope";
import { pack } from "@/lib/session/link/pack";
import { sessionOf } from "@/lib/session/link/sessions.testing";
import { lengthOf } from "@/lib/session/request-text";
import type { Session, TextDelta } from "@/lib/session/types";

export const nested = (depth: number): string => "[".repeat(depth) + "]".repeat(depth);

export const toolList = (count: number): object[] =>
  Array.from({ length: count }, (_, number) => ({ name: `t${number}`, parameters: { type: "object" } }));

export function sessionWithTools(count: number): Session {
  const tools = toolList(count).map((tool, id) => ({ id, definition: JSON.stringify(tool), enabled: true }));
  return { ...emptySession(), tools };
}

/** Unlike `encodeLink`, this does not check that the link opens. */
export const linkOf = (document: unknown): string => `#s=${seal(compress(pack(document)))}`;

const linkOfDeflated = (deflated: Buffer): string => `#s=${seal(Buffer.concat([Buffer.of(1), deflated]))}`;

/** A link to an empty session whose system prompt is what this instruction of the link format gives. */
export function linkWithInstruction(instruction: unknown[]): string {
  const tree = Buffer.from(JSON.stringify({ ...emptySession(), system: instruction }));
  return `#s=${seal(compress(Buffer.concat([tree, Buffer.alloc(4, 255)])))}`;
}

export function linkOfZeros(megabytes: number): string {
  const megabyte = deflateRawSync(Buffer.alloc(1_000_000), { finishFlush: constants.Z_FULL_FLUSH });
  return linkOfDeflated(Buffer.concat([...Array(megabytes).fill(megabyte), deflateRawSync(Buffer.alloc(0))]));
}

/** A session of `count` requests. Each after the first is made of the pieces that `piecesAfter` gives for the one before. */
export function sessionOfRequests(
  count: number,
  first: string,
  piecesAfter: (length: number) => TextDelta["pieces"],
): Session {
  const session = sessionOf(Array(count).fill({ request: "", response: "", frameTimes: [] }));
  let length = 0;
  for (const { id, exchange } of session.turns) {
    const pieces = id === 0 ? [first] : piecesAfter(length);
    exchange.request.body = { base: id === 0 ? null : id - 1, pieces };
    length = pieces.reduce((sum, piece) => sum + lengthOf(piece), 0);
  }
  return session;
}

/** Each level of aliases is nine of the one before, and the last is a parameter's example. */
export function yamlOfAliases(levels: number): string {
  const anchors = Array.from({ length: levels }, (_, at) => `x-${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`)}]`);
  const parameter = `{ name: q, in: query, schema: { example: *a${levels} } }`;
  return `openapi: 3.1.0\nx-0: &a0 lol\n${anchors.join("\n")}\npaths: { /a: { get: { parameters: [${parameter}] } } }`;
}
