import type { LocalServer } from "./server/server";

export function launchMessage({ launchUrl, config: { targets, start, mcpServers } }: LocalServer): string {
  const keyVariables = targets.flatMap(({ keyVariable }) => keyVariable ?? []);
  const lines = [`Toolfiddle is at ${launchUrl}`];
  if (start) lines.push(`Model: ${start.model} at ${start.baseUrl} (${start.wire})`);
  if (mcpServers?.length) lines.push(`MCP servers: ${mcpServers.join(", ")}`);
  lines.push(`Keys found in the environment: ${keyVariables.join(", ") || "none"}`, "Press Ctrl+C to stop.");
  return lines.join("\n");
}
