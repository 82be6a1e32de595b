import type { TextCalling } from "@/lib/session/calling";
import { MASK } from "@/lib/session/secrets";
import type { Connection, Endpoint, HeaderList, WireId } from "@/lib/session/types";
import type { BaseUrl } from "./base-url";
import { NotReady, requireBaseUrl } from "./compose/plan";
import { FAULT_HEADER } from "./fault-names";
import { headerProblem } from "./header-problem";
import { FORWARD_HEADER, KEY_PLACEHOLDER, TARGET_HEADER, TOKEN_HEADER } from "./relay-protocol";

/** The secrets for one endpoint. They are never part of a session. */
export interface Access {
  key?: string;
  /** The base URL as typed, when it holds credentials. */
  baseUrl?: string;
  headers: HeaderList;
  relay?: { url: string; token: string; hasKey: boolean; holdsUrlSecrets: boolean };
}

/** What is handed to `fetch`. */
export interface Outgoing {
  url: string;
  headers: HeaderList;
  /** To be masked wherever they come back. */
  secrets: string[];
  route: "direct" | "relay" | "simulated" | "browser";
  wire: WireId;
  /** How calls are read out of the answer's text, if they are. */
  calling?: TextCalling;
}

interface Addressed {
  outgoing: Outgoing;
  /** The same with every secret masked, for Wire and the session. */
  shown: { url: string; headers: HeaderList; relayed: boolean; changes: string[] };
}

/** These are answered inside the page. */
const PAGE_BASES = { simulated: "https://simulated.invalid/v1", browser: "https://browser.invalid/v1" };

/** Puts the base URL and the secrets into a request. This is the only place where they meet. */
export function address(
  connection: Connection,
  request: { path: string; headers: HeaderList; changes?: string[] },
  access: Access,
): Addressed {
  const { wire } = connection;
  const changes = [...(request.changes ?? []), ...unsentHeaders(connection, access)];
  if (connection.kind !== "endpoint") {
    const url = PAGE_BASES[connection.kind] + request.path;
    const headers = request.headers.filter(([, value]) => !value.includes(KEY_PLACEHOLDER));
    if (connection.kind === "simulated" && connection.fault) headers.push([FAULT_HEADER, connection.fault]);
    return {
      outgoing: { url, headers, secrets: [], route: connection.kind, wire },
      shown: { url, headers, relayed: false, changes },
    };
  }
  const base = usableBaseUrl(connection, access);
  const { sent, shown } = headersFor(connection, request.headers, base, access);
  const secrets = [access.key ?? "", ...access.headers.map(([, value]) => value), ...base.secrets].filter(Boolean);
  const [maskedRoot = "", maskedQuery] = base.masked.split("?");
  const target = joinUrl(base.root, request.path, access.relay?.holdsUrlSecrets ? "" : base.query.slice(1));
  const { relay } = access;
  const outgoing: Outgoing = relay
    ? { url: relay.url, headers: relayHeaders(relay.token, target, sent), secrets, route: "relay", wire }
    : { url: target, headers: sent, secrets, route: "direct", wire };
  return {
    outgoing,
    shown: { url: joinUrl(maskedRoot, request.path, maskedQuery), headers: shown, relayed: Boolean(relay), changes },
  };
}

/** A session keeps the names of extra headers, but their values last only as long as a key. */
function unsentHeaders(connection: Connection, access: Access): string[] {
  const names = connection.kind === "endpoint" ? connection.headerNames : [];
  return names
    .filter((name) => name && !access.headers.some(([given]) => given === name))
    .map((name) => `The header \`${name}\` is not sent: it has no value in this tab.`);
}

function usableBaseUrl(endpoint: Endpoint, access: Access): BaseUrl {
  const typed = access.baseUrl ?? endpoint.baseUrl;
  const base = requireBaseUrl(typed);
  if (!typed.includes(MASK)) return base;
  if (access.relay?.holdsUrlSecrets) return { ...base, basicAuthorization: undefined, secrets: [] };
  throw new NotReady("The base URL had credentials in it, which a session does not keep. Enter it again.", "model");
}

function joinUrl(root: string, path: string, query: string | undefined): string {
  if (!query) return root + path;
  return `${root}${path}${path.includes("?") ? "&" : "?"}${query}`;
}

function headersFor(
  endpoint: Endpoint,
  composed: HeaderList,
  base: BaseUrl,
  access: Access,
): { sent: HeaderList; shown: HeaderList } {
  const headers = new Map<string, { sent: string; shown: string }>();
  const key = access.key || (access.relay?.hasKey ? KEY_PLACEHOLDER : undefined);
  for (const [name, value] of composed) {
    if (!value.includes(KEY_PLACEHOLDER)) headers.set(name, { sent: value, shown: value });
    else if (key)
      headers.set(name, {
        sent: value.replace(KEY_PLACEHOLDER, () => key),
        shown: value.replace(KEY_PLACEHOLDER, MASK),
      });
  }
  if (endpoint.wire === "anthropic" && !access.relay) {
    headers.set("anthropic-dangerous-direct-browser-access", { sent: "true", shown: "true" });
  }
  if (base.basicAuthorization) headers.set("authorization", { sent: base.basicAuthorization, shown: `Basic ${MASK}` });
  for (const [name, value] of access.headers)
    headers.set(name.trim().toLowerCase(), { sent: value.trim(), shown: MASK });
  for (const [name, { sent }] of headers) {
    const problem = headerProblem(name, sent, access.relay ? "relay" : "page");
    if (problem) throw new NotReady(problem, "model");
  }
  return {
    sent: [...headers].map(([name, { sent }]) => [name, sent]),
    shown: [...headers].map(([name, { shown }]) => [name, shown]),
  };
}

function relayHeaders(token: string, target: string, forwarded: HeaderList): HeaderList {
  return [
    [TOKEN_HEADER, token],
    [TARGET_HEADER, new URL(target).href],
    [FORWARD_HEADER, encodeURIComponent(JSON.stringify(forwarded))],
  ];
}
