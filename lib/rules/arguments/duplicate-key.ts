import { pathOf } from "@/lib/schema/walk";
import type { Report } from "../rule";
import { nameOf, quoted } from "../sentences";
import { type CallRule, MOST_FINDINGS } from "./subject";

export const duplicateKey: CallRule = {
  id: "arguments/duplicate-key",
  severity: "warning",
  explanation:
    "Models repeat a key when they change their mind, or want to pass several values. Most parsers keep the last one, but some keep the first or refuse, so a check and the tool can see different values. If several are wanted, make the parameter an array.",
  examples: {
    passing: ['{"query":"cats","filter":{"query":"dogs"}}'],
    failing: ['{"query":"cats","query":"dogs"}', '{"query":"cats","filter":{"author":"A","\\u0061uthor":"B"}}'],
  },
  find({ visits }) {
    const reports: Report[] = [];
    for (const visit of visits) {
      if (visit.value.type !== "object") continue;
      const seen = new Map<string, string[]>();
      for (const [key, value] of visit.value.members) {
        const texts = seen.get(key) ?? [];
        texts.push(value.text);
        seen.set(key, texts);
      }
      for (const [key, texts] of seen) {
        if (texts.length === 1) continue;
        const path = [...pathOf(visit), key];
        const last = quoted(texts.at(-1) ?? "");
        const message = `${nameOf(path)} is written ${texts.length} times. The last value, ${last}, counts here, but parsers differ.`;
        if (reports.push({ path, message }) > MOST_FINDINGS) return reports;
      }
    }
    return reports;
  },
};
