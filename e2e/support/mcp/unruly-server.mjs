// A stdio server of the older handshake, written line by line so that it can do what no SDK would let it.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const habit = process.argv[2];
const tool = (name) => `{"name":"${name}","inputSchema":{"type":"object"}}`;
const text = (value) => `{"content":[{"type":"text","text":${JSON.stringify(value)}}]}`;

const PAGES = {
  first: `{"tools":[${["mirror", "environment", "pids", "hang"].map(tool)}],"nextCursor":""}`,
  "": `{"tools":[${["die", "babble", "break", "refuse"].map(tool)},{"description":"No name"}],"nextCursor":"last"}`,
  last: `{"tools":[{"name":"big","inputSchema":{"type":"object","maximum":9007199254740993},"outputSchema":{"type":"string"}}]}`,
};

// Like a careless server, it outlasts its input and SIGTERM, and so does the child that it starts.
const STUBBORN = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000);';
const child = habit === "stubborn" ? spawn(process.execPath, ["-e", STUBBORN], { stdio: "ignore" }) : undefined;
if (child) process.on("SIGTERM", () => {});

function call(name, line) {
  if (name === "mirror") return text(line);
  if (name === "environment") return text(JSON.stringify(process.env));
  if (name === "pids") return text(JSON.stringify([process.pid, child?.pid]));
  if (name === "big") return '{"content":[],"structuredContent":{"id":9007199254740993,"rate":1.0}}';
  if (name === "shapeless") return '{"content":"Not a list"}';
  if (name === "separators") return text("a\u2028b\u2029c");
  if (name === "sloppy") return '{"content":[{"type":"text","text":"Done","annotations":null},{"type":"video"}]}';
  if (name === "both") return `${text("Done")},"error":null`;
  if (name === "chatter") {
    console.log('{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":1}}\n'.repeat(3000));
    return text("Done");
  }
  if (name === "crash") process.stderr.write(`${"Working\n".repeat(3000)}Out of cheese\n`, () => process.exit(3));
  if (name === "babble") console.log("Debug: about to work");
  if (name === "break") console.log('{"jsonrpc":"2.0","result":');
  if (name === "die") process.stderr.write("Out of cheese\n", () => process.exit(3));
}

function resultOf({ method, params }, line) {
  if (method === "tools/list") return PAGES[params?.cursor ?? "first"];
  if (method === "tools/call") return call(params.name, line);
  return '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"unruly","version":"1"}}';
}

console.log("Listening on stdio");
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  // Its own request has the id of the call, which it answers once it has heard back.
  if (message.params?.name === "ping") console.log(`{"jsonrpc":"2.0","id":${message.id},"method":"ping"}`);
  if (message.result) setTimeout(console.log, 100, `{"jsonrpc":"2.0","id":${message.id},"result":${text("Heard")}}`);
  if (message.method === undefined) continue;
  const isProbe = message.method === "server/discover";
  if (isProbe && habit === "exits-on-probe") process.exit(1);
  if (message.id === undefined || habit === "silent" || (isProbe && habit === "ignores-probe")) continue;
  const isRefused = isProbe || message.params?.name === "refuse";
  const body = isRefused ? '{"code":-32601,"message":"Not here"}' : resultOf(message, line);
  if (body)
    console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"${isRefused ? "error" : "result"}":${body}}`);
}
