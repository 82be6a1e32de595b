import type { RealTools } from "@/lib/loop/mcp/types";
import { standingIn, useMcp } from "./mcp-store";

export const realTools: RealTools = {
  standing: (origin) => standingIn(useMcp.getState(), origin),
  call: async (call, signal) => (await import("./mcp-actions")).callServer(call, signal),
};
