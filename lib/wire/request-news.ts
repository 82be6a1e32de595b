import { type JsonSource, parseStrict } from "@/lib/json/source";
import { HISTORY_FIELDS } from "./formats";

export interface RequestNews {
  /** A JSON object of the fields that are new or changed, each as it was sent. The history has only its new items. */
  text: string;
  unchanged: string[];
  removed: string[];
  /** How many items at the start of the history are left out. `rewrites` says that the rest replace some others. */
  repeated?: { field: string; count: number; rewrites: boolean };
}

const HISTORIES = new Set(Object.values(HISTORY_FIELDS));

/** What a request body says that the one before it did not. */
export function requestNews(previous: string, body: string): RequestNews {
  const before = new Map(parseStrict(previous).source?.members);
  const { source } = parseStrict(body);
  const news: RequestNews = { text: body, unchanged: [], removed: [] };
  if (source?.type !== "object") return news;
  const fields: string[] = [];
  for (const [field, value] of source.members) {
    const earlier = before.get(field);
    before.delete(field);
    if (earlier?.text === value.text) news.unchanged.push(field);
    else if (earlier?.type === "array" && value.type === "array" && HISTORIES.has(field)) {
      const [items, earlierItems] = [value.items, earlier.items];
      const count = sharedStart(earlierItems, items);
      news.repeated = { field, count, rewrites: count < earlierItems.length };
      const added = items.slice(count).map(({ text }) => text);
      fields.push(`${JSON.stringify(field)}:[${added.join(",")}]`);
    } else fields.push(`${JSON.stringify(field)}:${value.text}`);
  }
  return { ...news, text: `{${fields.join(",")}}`, removed: [...before.keys()] };
}

function sharedStart(a: JsonSource[], b: JsonSource[]): number {
  const firstDifference = a.findIndex((item, position) => item.text !== b[position]?.text);
  return firstDifference === -1 ? a.length : firstDifference;
}
