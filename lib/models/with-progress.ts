import type { StoredResponse } from "@/lib/session/types";
import type { Progress } from "./intake";

/** Extends the response in place, because a long stream reports many times. */
export function withProgress(before: StoredResponse | undefined, progress: Omit<Progress, "reading">): StoredResponse {
  const response = before ?? { status: progress.status, headers: progress.headers, body: "", frameTimes: [] };
  response.body += progress.text;
  for (const time of progress.frameTimes) response.frameTimes.push(time);
  if (progress.masked) response.masked = true;
  return response;
}
