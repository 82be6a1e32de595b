import { TOOLS } from "../keystroke/tools";
import { ordersOf, TOOL } from "../result/orders";
import type { McpTool } from "./inspector-tools";

export interface Load {
  name: string;
  tools: McpTool[];
  result: string;
}

export const LOADS: Load[] = [
  { name: "one tool", tools: [TOOL], result: "{}" },
  { name: "3,000 tools", tools: TOOLS, result: "{}" },
  { name: "a 5 MB result", tools: [TOOL], result: ordersOf(5_000_000, "laid out").text },
];
