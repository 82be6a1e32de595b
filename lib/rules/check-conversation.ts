import { CONVERSATION_RULES } from "./history/rules";
import { applyRules } from "./rule";
import type { ConversationFinding, ConversationItem } from "./verdict";

/** In the order of the calls. */
export function checkConversation(items: ConversationItem[]): ConversationFinding[] {
  return applyRules(CONVERSATION_RULES, items).sort((a, b) => a.item - b.item);
}
