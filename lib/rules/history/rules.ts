import { noSource } from "../arguments/no-source";
import { repeatedCall } from "./repeated-call";

export const CONVERSATION_RULES = [repeatedCall, noSource];
