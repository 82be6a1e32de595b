import type { JsonPath } from "./source";

export const startsWith = (path: JsonPath, start: JsonPath): boolean => start.every((step, at) => step === path[at]);
export const isSamePath = (a: JsonPath, b: JsonPath): boolean => a.length === b.length && startsWith(a, b);
