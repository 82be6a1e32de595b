import { TOOLS } from "../keystroke/tools";

const schemaRef = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const jsonOf = (schema: object): object => ({ content: { "application/json": { schema } } });

const schemas = {
  Money: { type: "object", properties: { cents: { type: "integer" }, currency: { enum: ["EUR", "USD"] } } },
  Record: {
    type: "object",
    required: ["id"],
    properties: {
      id: { type: "string", readOnly: true },
      note: { type: "string", nullable: true },
      total: schemaRef("Money"),
      parts: { type: "array", items: schemaRef("Record") },
    },
  },
};

const paths = TOOLS.map(({ name, description }) => {
  const post = {
    operationId: name,
    summary: description,
    tags: [name.split("_")[0]],
    parameters: [{ name: "key", in: "path", required: true, schema: { type: "string" } }],
    requestBody: { required: true, ...jsonOf(schemaRef("Record")) },
    responses: { 200: { description: "Done.", ...jsonOf({ type: "array", items: schemaRef("Record") }) } },
  };
  return [`/${name.replaceAll("_", "/")}/{key}`, { post }];
});

/** An operation for each of the keystroke benchmark's tools, with shared schemas that hold a cycle. */
export const DESCRIPTION = {
  openapi: "3.0.3",
  info: { title: "Stores", version: "1" },
  paths: Object.fromEntries(paths),
  components: { schemas },
};
