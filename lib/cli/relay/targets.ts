import { type BaseUrl, readBaseUrl } from "@/lib/models/base-url";
import { CUSTOM_PROVIDER, type Provider } from "@/lib/models/providers";
import type { LocalConfig } from "@/lib/models/relay-protocol";
import type { Endpoint } from "@/lib/session/types";
import { CommandError } from "../command-error";
import type { StartModel } from "../serve-arguments";

const BASE_URL_KEY_VARIABLE = "TOOLFIDDLE_API_KEY";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface TargetSources {
  providers: readonly Provider[];
  environment: Environment;
  start?: StartModel;
  /** What is being recorded. The page may reach it too. */
  upstream?: string;
}

/** A base URL that the relay serves, with the credentials that belong to it alone. */
export interface Target {
  baseUrl: BaseUrl;
  /** The root as the page knows it, in which a key-shaped part is masked. */
  publicRoot: string;
  key?: { variable: string; value: string };
}

/** The command line's base URL comes first, and takes the place of a preset at the same address. */
export function listTargets({ providers, environment, start, upstream }: TargetSources): Target[] {
  const replaced = start && findPreset(providers, start);
  const presets = providers
    .filter((provider) => provider !== replaced)
    .map(({ baseUrl, keyVariables }) => createTarget(requireBaseUrl(baseUrl), findKey(keyVariables, environment)));
  const isPreset = presets.some(({ baseUrl }) => baseUrl.root === upstream);
  if (upstream && !isPreset) presets.push(createTarget(requireBaseUrl(upstream), undefined));
  if (!start) return presets;
  const keyVariables = [...(replaced?.keyVariables ?? []), BASE_URL_KEY_VARIABLE];
  return [createTarget(start.baseUrl, findKey(keyVariables, environment)), ...presets];
}

/** What the page may know: no key and no credential. */
export function describeTargets(targets: readonly Target[], { providers, start }: TargetSources): LocalConfig {
  return {
    targets: targets.map(({ baseUrl, key }) => ({ baseUrl: baseUrl.masked, keyVariable: key?.variable })),
    start: start && startEndpoint(start, findPreset(providers, start)),
  };
}

export function secretsOf({ baseUrl, key }: Target): string[] {
  return key ? [key.value, ...baseUrl.secrets] : baseUrl.secrets;
}

function startEndpoint({ baseUrl, model, wire }: StartModel, preset: Provider | undefined): Endpoint {
  return {
    kind: "endpoint",
    wire: wire ?? preset?.wires[0] ?? "openai-chat",
    provider: preset?.id ?? CUSTOM_PROVIDER,
    baseUrl: baseUrl.masked,
    model,
    headerNames: [],
  };
}

function findPreset(providers: readonly Provider[], start: StartModel): Provider | undefined {
  return providers.find(({ baseUrl }) => requireBaseUrl(baseUrl).root === start.baseUrl.root);
}

function findKey(variables: readonly string[], environment: Environment): Target["key"] {
  const keys = variables.map((variable) => ({ variable, value: environment[variable]?.trim() ?? "" }));
  return keys.find(({ value }) => value !== "");
}

function createTarget(baseUrl: BaseUrl, key: Target["key"]): Target {
  return { baseUrl, key, publicRoot: requireBaseUrl(baseUrl.masked).root };
}

function requireBaseUrl(text: string): BaseUrl {
  const baseUrl = readBaseUrl(text);
  if (!baseUrl) throw new CommandError(`${text} cannot be used as a base URL.`);
  return baseUrl;
}
