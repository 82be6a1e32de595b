import type { Target } from "../target";

export interface ToolsExample {
  tools: object[];
  target?: Target;
  isSent?: boolean;
}

export const OPENAI: Target = { wire: "openai-chat", provider: "openai" };
export const ANTHROPIC: Target = { wire: "anthropic", provider: "anthropic" };
export const GEMINI: Target = { wire: "gemini", provider: "google" };

export const TEXT = { type: "string" };

/** A closed object that requires all of its properties. */
export function objectOf(properties: object): object {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

export const SEARCH = { name: "search", description: "Find help articles.", parameters: objectOf({ query: TEXT }) };

/** One sound tool, with these fields changed. */
export const toolWith = (fields: object, target?: Target): ToolsExample => ({
  tools: [{ ...SEARCH, ...fields }],
  target,
});

/** One sound tool, with this schema for its parameter. */
export const queryOf = (query: unknown, target?: Target): ToolsExample =>
  toolWith({ parameters: objectOf({ query }) }, target);

export const strictQueryOf = (query: unknown, target: Target): ToolsExample =>
  toolWith({ strict: true, parameters: objectOf({ query }) }, target);

export function manyTools(count: number, target: Target, fields: object = {}): ToolsExample {
  const numbered = (number: number): object => ({ name: `shelf_${number}`, description: `List row ${number}.` });
  return { tools: Array.from({ length: count }, (_, number) => ({ ...numbered(number), ...fields })), target };
}
