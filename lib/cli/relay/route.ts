import { TARGET_HEADER } from "@/lib/models/relay-protocol";
import { ApiError } from "../server/api-error";
import type { Target } from "./targets";

/** Parsing resolves plain dot segments. These are what a server might still decode into a step out of the base. */
const AMBIGUOUS_PATH = /%2f|%5c|%25|\/(\.|%2e){2}/i;

interface Route {
  target: Target;
  /** With the target's credentials put back. */
  url: URL;
}

/** Decides where a request goes, or refuses it. */
export function findRoute(requested: string, targets: readonly Target[]): Route {
  if (!/^https?:\/\//i.test(requested) || !URL.canParse(requested)) {
    throw new ApiError(400, `The ${TARGET_HEADER} header must hold an http or https URL.`);
  }
  const { origin, pathname, search, username, password } = new URL(requested);
  if (username || password) throw new ApiError(403, "The relay does not accept a user name or password in a URL.");

  const address = origin + pathname;
  const [target] = targets
    .filter(({ publicRoot }) => `${address}/`.startsWith(`${publicRoot}/`))
    .sort((a, b) => b.publicRoot.length - a.publicRoot.length);
  if (!target) {
    throw new ApiError(
      403,
      `The relay is not allowed to reach this URL on ${origin}. Start toolfiddle with --base-url and --model to add it.`,
    );
  }

  const operation = address.slice(target.publicRoot.length);
  if (AMBIGUOUS_PATH.test(operation)) {
    throw new ApiError(403, "The relay does not accept a path with an encoded slash, an encoded percent sign or “..”.");
  }
  const url = new URL(target.baseUrl.root + operation);
  url.search = joinQueries(target.baseUrl.query, search);
  return { target, url };
}

/** Keeps each parameter as it was spelled, since a signature may cover the text. The base URL's parameters win. */
function joinQueries(base: string, operation: string): string {
  const baseParameters = splitQuery(base);
  const taken = new Set(baseParameters.map(parameterName));
  const added = splitQuery(operation).filter((parameter) => !taken.has(parameterName(parameter)));
  return [...baseParameters, ...added].join("&");
}

const splitQuery = (query: string): string[] => query.slice(1).split("&").filter(Boolean);
const parameterName = (parameter: string): string => parameter.replace(/=.*/, "");
