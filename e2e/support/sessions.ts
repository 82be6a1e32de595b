import { emptySession } from "@/lib/session/create";
import { encodeLink } from "@/lib/session/link/link";
import type { Session, Tool } from "@/lib/session/types";

export const SEARCH_DOCS = {
  name: "search_docs",
  description: "Search the help centre.",
  parameters: {
    type: "object",
    properties: {
      query: { type: "string", pattern: "\\S" },
      limit: { type: "integer", minimum: 1, maximum: 10 },
    },
    required: ["query", "limit"],
  },
};

export const SEARCH_QUESTION = 'Search the help centre for "refund policy", limit 3';

/** A link to a session with one mocked tool and a question typed. */
export function linkWith(
  origin: string,
  { definition = SEARCH_DOCS, message = SEARCH_QUESTION, tool, ...fields }: Setup = {},
): string {
  const mock = { kind: "fixed", text: '{"results":[{"title":"Refunds"}]}', isError: false } as const;
  const tools = [{ id: 0, definition: JSON.stringify(definition, null, 2), enabled: true, mock, ...tool }];
  return encodeLink({ ...emptySession(), tools, drafts: { message, results: [] }, ...fields }, origin);
}

interface Setup extends Partial<Session> {
  definition?: object;
  message?: string;
  tool?: Partial<Tool>;
}
