import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";

export const setTo = (path: JsonPath, value: unknown): JsonEdit => ({ op: "set", path, json: writeJson(value) });
export const insertAt = (path: JsonPath, value: unknown): JsonEdit => ({ op: "insert", path, json: writeJson(value) });
export const remove = (path: JsonPath): JsonEdit => ({ op: "remove", path });
