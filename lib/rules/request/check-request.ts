import { type JsonSource, parseStrict } from "@/lib/json/source";
import { field, itemsOf, type Located, rootOf } from "@/lib/wire/transcript/message";
import { readTranscript, type Transcript } from "@/lib/wire/transcript/transcript";
import type { Finding } from "../finding";
import type { HistoryExample } from "../history/request/subject";
import { applyRules } from "../rule";
import { audienceOf } from "../schema/audience";
import type { Target } from "../target";
import { choiceIn, nameIn } from "./choice";
import { REQUEST_RULES } from "./rules";

interface RequestToCheck {
  /** Of a whole request, as it was sent. */
  transcript: Transcript;
  target: Target;
  /** The logger left something out. */
  isCut: boolean;
}

/** These bring tools that the provider holds. */
const HELD_TOOLS = ["prompt", "cachedContent", "cached_content", "mcp_servers"];

export function checkRequest({ transcript, target, isCut }: RequestToCheck): Finding[] {
  return applyRules(REQUEST_RULES, {
    transcript,
    audience: audienceOf(target, true),
    choice: choiceIn(transcript),
    offered: isCut ? undefined : offeredIn(transcript),
  });
}

function offeredIn({ body, tools = [], builtInTools, messages }: Transcript): Located[] | undefined {
  const root = rootOf(body);
  const isNameless = (tool: Located): boolean => nameIn(tool).length === 0;
  if (field(field(root, "config") ?? root, ...HELD_TOOLS) || tools.some(isNameless)) return undefined;
  // In Responses, a namespace holds tools, and so can an item of the history.
  const nested = [...builtInTools, ...messages].flatMap((holder) => itemsOf(field(holder, "tools")));
  return [...tools, ...builtInTools, ...nested];
}

export function findingsOfExample(_rule: unknown, { wire, provider, body }: HistoryExample): Finding[] {
  const transcript = readTranscript(wire, parseStrict(JSON.stringify(body)).source as JsonSource);
  return checkRequest({ transcript, target: { wire, provider, model: body.model }, isCut: false });
}
