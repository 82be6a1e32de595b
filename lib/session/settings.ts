import type { Settings } from "./types";

export const forcesCall = ({ toolChoice }: Pick<Settings, "toolChoice">): boolean =>
  toolChoice === "required" || typeof toolChoice === "object";
