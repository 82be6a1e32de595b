import { create } from "zustand";
import { tryParse } from "@/lib/json/value";
import { readBaseUrl } from "@/lib/models/base-url";
import type { HeaderList } from "@/lib/session/types";
import { readStored, writeStored } from "./web-storage";

/** The secrets entered for one origin. They are sent to that origin alone. */
export interface Secrets {
  origin: string;
  key: string;
  headers: HeaderList;
  /** A base URL as typed, when it holds credentials. */
  baseUrl?: string;
  /** Credentials in an MCP server's address, which has more places for them than a base URL. */
  urlSecrets?: string[];
  /** Keep them on this device instead of for this tab. */
  remember: boolean;
}

const NAME = "secrets";

export const useVault = create<{ entries: Secrets[] }>(() => ({ entries: [] }));

function stored(area: "tab" | "device"): Secrets[] {
  const entries = tryParse(readStored(area, NAME) ?? "");
  return Array.isArray(entries) ? entries : [];
}

export function loadVault(): void {
  useVault.setState({ entries: [...stored("tab"), ...stored("device")] });
}

export function secretsFor(entries: Secrets[], origin: string): Secrets {
  return entries.find((entry) => entry.origin === origin) ?? { origin, key: "", headers: [], remember: false };
}

export function setSecrets(origin: string, change: Partial<Secrets>): void {
  const { entries } = useVault.getState();
  const before = secretsFor(entries, origin);
  const entry = { ...before, ...change };
  const withoutOrigin = (list: Secrets[]): Secrets[] => list.filter((other) => other.origin !== origin);
  useVault.setState({ entries: [...withoutOrigin(entries), entry] });
  // Each store is read afresh, because another tab may have remembered a key since.
  const store = (area: "tab" | "device", keeps: boolean): void =>
    writeStored(area, NAME, JSON.stringify([...withoutOrigin(stored(area)), ...(keeps ? [entry] : [])]));
  store("tab", !entry.remember);
  if (entry.remember || before.remember) store("device", entry.remember);
}

export function allSecretValues(): string[] {
  return useVault
    .getState()
    .entries.flatMap(({ key, headers, baseUrl, urlSecrets = [] }) => [
      key,
      ...urlSecrets,
      ...headers.map(([, value]) => value),
      ...(readBaseUrl(baseUrl ?? "")?.secrets ?? []),
    ])
    .filter(Boolean);
}
