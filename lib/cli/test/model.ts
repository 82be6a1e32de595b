import type { Access } from "@/lib/models/address";
import { PROVIDERS } from "@/lib/models/providers";
import type { Endpoint } from "@/lib/session/types";
import type { Unanswered } from "@/lib/trials/expect/run-case";
import { describeTargets, listTargets, secretsOf, type Target } from "../relay/targets";
import type { StartModel } from "../serve-arguments";

/** The model that the command line names, with the one key that belongs to its address. */
export interface NamedModel {
  connection: Endpoint;
  access: Access;
  secrets: string[];
  keyVariable?: string;
}

export function namedModel(start: StartModel): NamedModel {
  const sources = { providers: PROVIDERS, environment: process.env, start };
  const target = listTargets(sources)[0] as Target;
  const { root, query, basicAuthorization } = start.baseUrl;
  return {
    connection: describeTargets([], sources).start as Endpoint,
    access: {
      key: target.key?.value,
      baseUrl: root + query,
      headers: basicAuthorization ? [["authorization", basicAuthorization]] : [],
    },
    secrets: secretsOf(target),
    keyVariable: target.key?.variable,
  };
}

/** The page's advice speaks of its own controls, so this gives the command's where they differ. */
export function explainUnanswered({ failure, turn }: Unanswered, keyVariable: string | undefined): string {
  const { ending, response, request } = turn.exchange;
  if (ending.kind === "interrupted")
    return `${ending.detail} A slow one needs a higher --timeout or a lower --concurrency.`;
  if (!response)
    return `No connection to ${request.url}: ${failure.words}. Check --base-url, and that the server runs.`;
  const { status } = response;
  if (status >= 300 && status < 400) {
    return `The server answered ${status}, a redirect, which is not followed. Give the final URL as --base-url.`;
  }
  const what = failure.words ? `${failure.title}: ${failure.words.replace(/\.$/, "")}.` : `${failure.title}.`;
  if (status === 401 || (status === 400 && failure.advice.startsWith("The key"))) {
    return `${what} ${keyVariable ? `The key came from ${keyVariable}.` : "No key was sent: set TOOLFIDDLE_API_KEY."}`;
  }
  const isAdviceGeneral = status < 400 || [402, 403, 404, 429].includes(status);
  return isAdviceGeneral ? `${what} ${failure.advice}` : what;
}
