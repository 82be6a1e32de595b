import type { Connection, Settings } from "./types";

export const forcesCall = ({ toolChoice }: Pick<Settings, "toolChoice">): boolean =>
  toolChoice === "required" || typeof toolChoice === "object";

export const wantsLogprobs = ({ logprobs }: Settings, { kind }: Connection): boolean => logprobs ?? kind === "browser";
