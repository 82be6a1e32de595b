// An invented shop's API, as an importer would turn it into tools: one for each endpoint.

const RESOURCES = `invoice customer order product payment refund shipment warehouse supplier coupon
  review ticket employee report webhook subscription plan cart category brand
  store contract campaign message document project task budget expense account`.split(/\s+/);

const text = (description: string): object => ({ type: "string", description });

const PAGING = {
  limit: { type: "integer", minimum: 1, maximum: 100, description: "How many to return." },
  cursor: text("Where the previous page ended."),
};
const FIELDS = { name: text("The name shown to staff."), notes: text("Free text, for internal use.") };

interface Operation {
  verb: string;
  /** `%` stands for the resource. */
  description: string;
  /** It is about all of them, and takes no id. */
  isPlural?: boolean;
  properties?: object;
}

const OPERATIONS: Operation[] = [
  { verb: "get", description: "Get one % by its id, with its status." },
  { verb: "list", description: "List %s, newest first.", isPlural: true, properties: PAGING },
  { verb: "search", description: "Search %s by text.", isPlural: true, properties: { query: text("Words to match.") } },
  { verb: "create", description: "Create new %s.", isPlural: true, properties: FIELDS },
  { verb: "export", description: "Export %s to a file.", isPlural: true, properties: { format: text("csv or json.") } },
  { verb: "update", description: "Change the fields of one %.", properties: FIELDS },
  { verb: "delete", description: "Delete one % for good." },
  { verb: "archive", description: "Move one % to the archive." },
  { verb: "restore", description: "Bring one % back from the archive." },
  { verb: "audit", description: "Show who changed one %, and when.", properties: PAGING },
];

function definitionOf(resource: string, { verb, description, isPlural, properties }: Operation): string {
  const id = isPlural ? {} : { id: text(`The id of the ${resource}.`) };
  const plural = resource.replace(/(?<=[^aeiou])y$/, "ie");
  const definition = {
    name: isPlural ? `${verb}_${plural}s` : `${verb}_${resource}`,
    description: description.replace("%", isPlural ? plural : resource),
    parameters: { type: "object", properties: { ...id, ...properties }, required: Object.keys(id) },
  };
  return JSON.stringify(definition, null, 2);
}

export function endpointDefinitions(): string[] {
  return RESOURCES.flatMap((resource) => OPERATIONS.map((operation) => definitionOf(resource, operation)));
}
