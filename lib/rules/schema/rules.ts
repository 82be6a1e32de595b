import type { ListSubject, SchemaRule, SchemaSubject } from "./subject";
import { unreadable } from "./unreadable";

export const VALIDITY_RULES: SchemaRule<SchemaSubject>[] = [];
export const TOOL_RULES: SchemaRule[] = [];
export const LIST_RULES: SchemaRule<ListSubject>[] = [];

export const SCHEMA_RULES = [unreadable, ...VALIDITY_RULES, ...TOOL_RULES, ...LIST_RULES];
