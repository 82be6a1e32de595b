import type { Connection, Settings } from "./types";

export const forcesCall = ({ toolChoice }: Pick<Settings, "toolChoice">): boolean =>
  toolChoice === "required" || typeof toolChoice === "object";

export const wantsLogprobs = ({ logprobs }: Settings, { kind }: Connection): boolean => logprobs ?? kind === "browser";

/** An unset setting is absent from the session, as it is from the request. */
export function settingsWith(settings: Settings, change: Partial<Settings>): Settings {
  const entries = Object.entries({ ...settings, ...change });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Settings;
}
