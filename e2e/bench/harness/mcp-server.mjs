// Usage: node mcp-server.mjs <the Inspector's folder> <a JSON file of { tools, resultText }>
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [peerFolder, offerFile] = process.argv.slice(2);
const requireFromPeer = createRequire(join(peerFolder, "package.json"));
const { Server } = requireFromPeer("@modelcontextprotocol/server");
const { StdioServerTransport } = requireFromPeer("@modelcontextprotocol/server/stdio");
const { tools, resultText } = JSON.parse(readFileSync(offerFile, "utf8"));

const server = new Server({ name: "bench", version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler("tools/list", () => ({ tools }));
server.setRequestHandler("tools/call", () => ({ content: [{ type: "text", text: resultText }] }));
await server.connect(new StdioServerTransport());
