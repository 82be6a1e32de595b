import { tryParse } from "@/lib/json/value";
import { createMasker } from "@/lib/session/secrets";
import type { Endpoint, HeaderList } from "@/lib/session/types";
import { readResponse } from "@/lib/wire/reader";
import { type Access, address } from "./address";
import { connect } from "./connect";
import { connectionAdvice, corsAdvice, providerWords } from "./failure";

const TIME_LIMIT_MS = 20_000;

/** A request that is not a model turn. With a body it is a POST. */
export interface Question {
  /** Relative to the base URL. */
  path: string;
  headers: HeaderList;
  body?: string;
}

/** The endpoint answered, but not with success. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    words: string,
  ) {
    super(`${status}: ${words}`);
  }
}

/** The JSON of the answer, or undefined if it is something else. It throws with the provider's own words. */
export async function ask(endpoint: Endpoint, question: Question, access: Access): Promise<unknown> {
  const { outgoing } = address(endpoint, question, access);
  const mask = createMasker(outgoing.secrets);
  const response = await connect(outgoing, question.body, { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
  if ("kind" in response) {
    if (response.kind === "stopped") throw new Error(`The server did not answer within ${TIME_LIMIT_MS / 1000} s.`);
    if (response.kind === "blocked") throw new Error(corsAdvice(endpoint));
    throw new Error(
      `${mask(response.detail ?? "No connection", true)}\n${connectionAdvice(outgoing.route === "relay")}`,
    );
  }
  const body = mask(await response.text(), !response.ok);
  if (!response.ok) throw new Refused(response.status, providerWords(readResponse(endpoint.wire, body), { body }));
  return tryParse(body);
}
