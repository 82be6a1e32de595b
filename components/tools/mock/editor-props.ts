import type { Mock, Tool } from "@/lib/session/types";

export interface MockProps {
  tool: Tool;
  /** The tool's mock, or an empty one. */
  mock: Mock;
}
