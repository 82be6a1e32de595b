import { notAnIntent } from "./not-an-intent";
import { unreadCall } from "./unread-call";

export const CALLING_RULES = [unreadCall, notAnIntent];
