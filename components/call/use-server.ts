import { type Attempt, standingIn, useMcp } from "@/lib/browser/mcp-store";
import { useSession } from "@/lib/browser/session-store";
import type { PlacedCall } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import { sameCall } from "@/lib/session/tree";
import type { McpOrigin } from "@/lib/session/types";

/** The tool on a connected MCP server that can answer a call, and the try that has been made at it. */
export function useServer({ key, call }: PlacedCall): { origin?: McpOrigin; attempt?: Attempt } {
  const origin = useSession(({ session }) => toolNamed(session.tools, call.name)?.mcp);
  const isConnected = useMcp((mcp) => standingIn(mcp, origin) !== undefined);
  const attempt = useMcp((mcp) => (mcp.attempt && sameCall(mcp.attempt.key, key) ? mcp.attempt : undefined));
  return { origin: isConnected ? origin : undefined, attempt };
}
