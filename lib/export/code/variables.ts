import { PROVIDERS, type Provider, presetEndpoint } from "@/lib/models/providers";
import { MASK } from "@/lib/session/secrets";
import type { Connection, Endpoint, WireId } from "@/lib/session/types";

// Secrets come from the environment. A session can be a stranger's, so it never chooses which variable is read: a
// provider's variable goes only to that provider's origin, and every other has a prefix of ours.

export interface Variable {
  variable: string;
}

/** Text with the values of environment variables in it. */
export type Template = (string | Variable)[];

export interface KeyVariable extends Variable {
  /** Unset for an endpoint that may need no key. */
  provider?: Provider;
}

const ENCODED_MASK = encodeURIComponent(MASK);

export function keyVariableFor({ origin }: URL): KeyVariable {
  const provider = PROVIDERS.find(({ baseUrl }) => new URL(baseUrl).origin === origin);
  const variable = provider?.keyVariables[0];
  return variable ? { variable, provider } : { variable: "ENDPOINT_API_KEY" };
}

const variableOf = (prefix: string, name: string): Variable => ({
  variable: `${prefix}_${name.toUpperCase().replace(/[^A-Z\d]/g, "_")}`,
});

export const headerVariable = (name: string): Variable => variableOf("HEADER", name);

/** The URL up to its query, without `user:password@`. */
export function rootTemplate({ origin, pathname }: URL): Template {
  return (origin + pathname)
    .split(ENCODED_MASK)
    .flatMap((text, position): Template => (position === 0 ? [text] : [variableOf("URL_SECRET", `${position}`), text]));
}

/** A parameter with no value is one whose name is the secret. */
export function queryOf({ searchParams }: URL): [name: string | Variable, value: string | Variable][] {
  return [...searchParams].map(([name, value]) => [
    name.includes(MASK) ? variableOf("URL", "query") : name,
    value.includes(MASK) ? variableOf("URL", name) : value,
  ]);
}

const STAND_INS: Record<WireId, string> = {
  "openai-chat": "openai",
  "openai-responses": "openai",
  anthropic: "anthropic",
  gemini: "google",
};

/** The simulated model lives in the page, so code goes to the provider whose format it was speaking. */
export function standInFor(wire: WireId): Endpoint {
  const provider = PROVIDERS.find(({ id }) => id === STAND_INS[wire]) as Provider;
  return { ...presetEndpoint(provider), wire };
}

/** The headers that the user added. Their values count as keys. */
export function ownHeaderNames(connection: Connection): string[] {
  const names = connection.kind === "endpoint" ? connection.headerNames : [];
  return names.map((name) => name.trim().toLowerCase()).filter(Boolean);
}

export const BASIC_NOTE =
  "The user and password of the URL go in a header. Set `HEADER_AUTHORIZATION` to `Basic`, a space, and the base64 of `user:password`.";
