import type { LocalServer } from "./server/server";

export function launchMessage({ launchUrl, config: { targets, start } }: LocalServer): string {
  const keyVariables = targets.flatMap(({ keyVariable }) => keyVariable ?? []);
  const lines = [`Toolfiddle is at ${launchUrl}`];
  if (start) lines.push(`Model: ${start.model} at ${start.baseUrl} (${start.wire})`);
  lines.push(`Keys found in the environment: ${keyVariables.join(", ") || "none"}`, "Press Ctrl+C to stop.");
  return lines.join("\n");
}
