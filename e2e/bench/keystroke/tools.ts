import type { McpTool } from "../harness/inspector-tools";

const VERBS = "get list create update delete search export archive approve count".split(" ");
const NOUNS = "orders invoices customers tickets refunds products shipments coupons reviews payments".split(" ");
const STORE_COUNT = 30;

/** Ten verbs for ten nouns in thirty stores. */
export const TOOLS: McpTool[] = Array.from({ length: STORE_COUNT }, (_, store) =>
  NOUNS.flatMap((noun) => VERBS.map((verb) => toolOf(verb, noun, store + 1))),
).flat();

function toolOf(verb: string, noun: string, store: number): McpTool {
  const properties = {
    query: { type: "string", description: `Which ${noun} to ${verb}.` },
    limit: { type: "integer", minimum: 1, maximum: 100 },
  };
  return {
    name: `store${store}_${verb}_${noun}`,
    description: `Use this to ${verb} the ${noun} of store ${store}.`,
    inputSchema: { type: "object", properties },
  };
}

/** Typed into both search boxes. */
export const SEARCH = "store27_list";
/** The first keys of the search, which every name matches. */
export const KEYS_MATCHING_ALL = "store".length;
export const FOUND = "store27_list_orders";
