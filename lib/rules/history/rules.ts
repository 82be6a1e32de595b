import { repeatedCall } from "./repeated-call";

export const CONVERSATION_RULES = [repeatedCall];
