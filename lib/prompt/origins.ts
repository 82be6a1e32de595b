export const ORIGINS = ["template", "tools", "messages", "calls", "results"] as const;

/** Who wrote a stretch of the prompt. */
export type Origin = (typeof ORIGINS)[number];

/** One definition, message, call or result. It is known by its identity, so that one that is left out can be counted. */
export interface Source {
  origin: Exclude<Origin, "template">;
}
