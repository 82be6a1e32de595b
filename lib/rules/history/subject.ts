import type { Rule } from "../rule";
import type { ConversationItem } from "../verdict";

/** `item` is the position of the call that a report is about. */
export type ConversationRule = Rule<ConversationItem[], ConversationItem[], { item: number }>;
