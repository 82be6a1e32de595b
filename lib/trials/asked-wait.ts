import { asArray, asObject, asString, tryParse } from "@/lib/json/value";
import type { StoredResponse } from "@/lib/session/types";

export interface AskedWait {
  ms: number;
  askedBy: "retry-after-ms" | "retry-after" | "retryDelay";
}

const AMOUNT = /^\d+(\.\d+)?$/;

/** How long a response says to wait before asking again, if it says. */
export function askedWait({ headers, body }: Pick<StoredResponse, "headers" | "body">): AskedWait | undefined {
  const header = (wanted: string): string => headers.find(([name]) => name === wanted)?.[1].trim() ?? "";
  if (AMOUNT.test(header("retry-after-ms"))) return { ms: Number(header("retry-after-ms")), askedBy: "retry-after-ms" };
  const after = header("retry-after");
  if (AMOUNT.test(after)) return { ms: Number(after) * 1000, askedBy: "retry-after" };
  const date = after.endsWith("GMT") ? Date.parse(after) : Number.NaN;
  if (!Number.isNaN(date)) return { ms: Math.max(0, date - Date.now()), askedBy: "retry-after" };
  const seconds = retryDelay(body)?.replace(/s$/, "") ?? "";
  return AMOUNT.test(seconds) ? { ms: Number(seconds) * 1000, askedBy: "retryDelay" } : undefined;
}

/** Google puts it among an error's details, and on some routes wraps the error in a list. */
function retryDelay(body: string): string | undefined {
  const [envelope] = [tryParse(body)].flat();
  const details = asArray(asObject(asObject(envelope).error).details);
  return details.map((detail) => asString(asObject(detail).retryDelay)).find(Boolean);
}
