import type { JsonPath } from "./source";

export const pointerOf = (path: JsonPath): string =>
  path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

export const unescapedStep = (step: string): string => step.replaceAll("~1", "/").replaceAll("~0", "~");
