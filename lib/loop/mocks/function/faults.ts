import { asObject, asString } from "@/lib/json/value";
import { MEMORY_LIMIT_MB } from "../limits";

export const FILE_NAME = "mock.js";
export const OUT_OF_MEMORY = `The function was stopped because it needed more than ${MEMORY_LIMIT_MB} MB of memory.`;
export const TOO_DEEP = "its calls are nested too deeply. It may call itself without end";

const LACKING = Object.entries({
  network: ["fetch", "XMLHttpRequest", "WebSocket", "EventSource", "Request", "navigator"],
  storage: ["localStorage", "sessionStorage", "indexedDB", "caches"],
  modules: ["require", "importScripts"],
  timers: ["setTimeout", "setInterval", "setImmediate", "requestAnimationFrame"],
  page: ["window", "document", "self", "location", "postMessage", "Worker"],
  "Node.js": ["process", "Buffer"],
  "web APIs": ["URL", "URLSearchParams", "crypto", "atob", "btoa", "TextEncoder", "structuredClone", "Intl"],
});

/** Puts into words what the engine threw. */
export function describeFault(thrown: unknown): string {
  const { name, message, stack } = asObject(thrown);
  if (message === "out of memory" || message === "string too long") return OUT_OF_MEMORY;
  if (typeof message !== "string") return `The function threw \`${thrown}\`. To give an error result, throw a message.`;
  const line = asString(stack)?.split(`${FILE_NAME}:`)[1]?.match(/^\d+/)?.[0];
  return `The function failed${line ? ` on line ${line}` : ""}: ${causeOf(String(name), message)}.`;
}

function causeOf(name: string, message: string): string {
  if (message === "stack overflow") return TOO_DEEP;
  if (message.startsWith("could not load module")) return "the sandbox has no modules, so there is no `import`";
  const missing = /^'?(\w+)'? is not defined$/.exec(message)?.[1] ?? "";
  const [lacking] = LACKING.find(([, names]) => names.includes(missing)) ?? [];
  if (!lacking) return `${name}: ${message}`;
  const advice = lacking === "timers" ? ". To answer slowly, give the mock a delay" : "";
  return `the sandbox has no ${lacking}, so there is no \`${missing}\`${advice}`;
}
