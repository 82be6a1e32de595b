import { textCallingOf } from "@/lib/session/calling";
import { readResponse } from "@/lib/wire/reader";
import type { Finding } from "../finding";
import { checkResponse } from "../stream/check-response";
import { EXAMPLE_TOOLS } from "../text/subject";
import type { CallingRule } from "./subject";

export function findingsOfExample({ kind }: CallingRule, content: string): Finding[] {
  const calling = textCallingOf({ stream: false, calling: kind });
  const body = JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] });
  const reading = readResponse("openai-chat", body, calling);
  return checkResponse({ wire: "openai-chat", reading, frameCount: 1, toolNames: EXAMPLE_TOOLS, calling });
}
