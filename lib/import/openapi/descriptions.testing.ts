import { readApi } from "./read-api";

export const ref = (name: string, section = "schemas"): { $ref: string } => ({
  $ref: `#/components/${section}/${name}`,
});
export const json = (schema: unknown, more = {}): object => ({ content: { "application/json": { schema, ...more } } });
export const object = (properties: object, more = {}): object => ({ type: "object", properties, ...more });

export function describing(paths: object, components = {}): string {
  return JSON.stringify({ openapi: "3.0.3", info: { title: "Docks" }, paths, components }, null, 2);
}

/** The first tool of a description: its definition's fields, its mock, and its notes as one text. */
// biome-ignore lint/suspicious/noExplicitAny: tests reach into the schemas
export function firstTool(text: string): any {
  const [tool] = readApi(text)?.tools ?? [];
  if (!tool) throw new Error("It was not read as a description.");
  return {
    ...JSON.parse(tool.definition),
    mock: tool.mock,
    notes: tool.notes.map(({ message }) => message).join("\n"),
  };
}

export const toolOf = (operation: object, components = {}): ReturnType<typeof firstTool> =>
  firstTool(describing({ "/docks": { post: operation } }, components));
