import { splitFrames } from "@/lib/wire/frames";
import { readResponse } from "@/lib/wire/reader";
import type { Finding } from "../finding";
import { checkResponse } from "./check-response";
import type { ResponseExample, ResponseRule } from "./subject";

/** For the `provider/` rules too. */
export function findingsOfExample(_rule: ResponseRule, { wire, body, status }: ResponseExample): Finding[] {
  return checkResponse({ wire, status, reading: readResponse(wire, body), frameCount: splitFrames(body).length });
}
