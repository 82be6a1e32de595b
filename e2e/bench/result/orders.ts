import type { Mock } from "@/lib/session/types";
import type { McpTool } from "../harness/inspector-tools";

export const LAYOUTS = { minified: 0, "laid out": 2 };
export type Layout = keyof typeof LAYOUTS;

export const TOOL: McpTool = {
  name: "list_orders",
  description: "List the orders.",
  inputSchema: { type: "object", properties: {} },
};

const ORDER_FIELDS = {
  id: { type: "string", pattern: "^ord_\\d+$" },
  customer: { type: "string" },
  status: { enum: ["paid", "shipped", "refunded"] },
  total: { type: "number", minimum: 0 },
  gift: { type: "boolean" },
};

const ORDER = { type: "object", properties: ORDER_FIELDS, required: Object.keys(ORDER_FIELDS) };

export const TOOL_WITH_SCHEMA: McpTool = {
  ...TOOL,
  outputSchema: { type: "object", properties: { orders: { type: "array", items: ORDER } }, required: ["orders"] },
};

export interface Orders {
  text: string;
  count: number;
  firstId: string;
}

/** A function mock is made of this one's source, so it uses nothing outside itself. */
function orderAt(position: number): { id: string } & Record<string, unknown> {
  return {
    id: `ord_${100_000 + position}`,
    customer: `customer${(position * 7919) % 10_007}@example.com`,
    status: position % 11 === 0 ? "refunded" : ["paid", "shipped"][position % 2],
    total: ((position * 3571) % 50_000) / 100,
    gift: position % 7 === 0,
  };
}

/** JSON text of at least this length, and at most 1% more. */
export function ordersOf(length: number, layout: Layout): Orders {
  for (let count = 100; ;) {
    const orders = Array.from({ length: count }, (_, position) => orderAt(position));
    const text = JSON.stringify({ orders }, null, LAYOUTS[layout]);
    if (text.length >= length) return { text, count, firstId: orderAt(0).id };
    count = Math.ceil((count * length) / text.length);
  }
}

export function fixedMock({ text }: Orders): Mock {
  return { kind: "fixed", text, isError: false };
}

/** Builds the objects, and leaves it to Toolfiddle to write them as JSON. */
export function functionMock({ count }: Orders): Mock {
  const code = `const orderAt = ${orderAt};
return { orders: Array.from({ length: ${count} }, (_, position) => orderAt(position)) };`;
  return { kind: "function", code, text: "", isError: false };
}
