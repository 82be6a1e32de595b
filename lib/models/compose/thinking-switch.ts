import type { JsonObject } from "@/lib/json/value";
import type { NoteChange } from "@/lib/wire/request-writer";
import type { RequestPlan } from "./plan";

/** A chat template has a switch for thinking, and no levels. Left on, it takes minutes on a CPU. */
export function withThinkingSwitch(
  body: JsonObject,
  { connection, settings }: RequestPlan,
  note: NoteChange,
): JsonObject {
  if (connection.kind !== "browser") return body;
  const thinks = (settings.reasoning ?? "none") !== "none";
  note(`\`enable_thinking: ${thinks}\` is added: a model in this browser thinks only when Reasoning is set.`);
  return { ...body, chat_template_kwargs: { enable_thinking: thinks } };
}
