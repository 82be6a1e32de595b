// A server of the stateless revision alone, on the official SDK: over stdio when it is run, or as an HTTP handler.
import { fileURLToPath } from "node:url";
import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

function createServer() {
  const server = new McpServer({ name: "orders", version: "1.0.0" });
  const region = { type: "string", "x-mcp-header": "Region" };
  server.registerTool(
    "orders.find",
    {
      description: "Find an order by its number.",
      inputSchema: fromJsonSchema({ type: "object", properties: { number: { type: "integer" }, region } }),
      outputSchema: fromJsonSchema({ type: "object", properties: { status: { type: "string" } } }),
      annotations: { readOnlyHint: true },
    },
    ({ number }) => ({
      content: [{ type: "text", text: "In words" }],
      structuredContent: { status: `${number} shipped` },
    }),
  );
  server.registerTool("wait", { description: "Never answers." }, ({ mcpReq }) => {
    mcpReq.signal.addEventListener("abort", () => console.error("wait was cancelled"));
    return new Promise(() => {});
  });
  return server;
}

export const handler = createMcpHandler(createServer, { legacy: "reject" });

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(createServer, { legacy: "reject" });
