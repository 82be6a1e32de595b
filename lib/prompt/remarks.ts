import type { Span } from "@/lib/json/span";
import { formatCount } from "@/lib/schema/wording";
import type { Chat } from "./chat";
import type { Run } from "./jinja/traced-text";
import type { Source } from "./origins";
import { type Pieces, piecesIn } from "./pieces";

/** Something about a prompt that is easy to miss. */
export interface Remark {
  isWarning: boolean;
  message: string;
  place?: Span;
}

const NAMES: Record<Source["origin"], { one: string; all: string; effect: string }> = {
  tools: { one: "a tool definition", all: "tools", effect: "The model is never told of them." },
  messages: { one: "a message", all: "messages", effect: "The model never reads them." },
  calls: { one: "a call", all: "calls", effect: "The model does not see that it made them." },
  results: { one: "a result", all: "results", effect: "The model never reads them." },
};

export function remarksOnOmissions({ sources }: Chat, runs: Run[]): Remark[] {
  const shown = new Set(runs.map(({ source }) => source));
  return Object.entries(NAMES).flatMap(([origin, { all, effect }]) => {
    const given = sources.filter((source) => source.origin === origin);
    const missing = given.filter((source) => !shown.has(source)).length;
    if (missing === 0) return [];
    const message =
      missing === given.length
        ? `This template ignores the ${all}. ${effect}`
        : `This template leaves out ${formatCount(missing)} of the ${formatCount(given.length)} ${all}.`;
    return [{ isWarning: true, message }];
  });
}

/** The first special token of each origin other than the template, unless it is `expected` there. */
export function remarksOnTokens(text: string, pieces: Pieces, expected: string[]): Remark[] {
  const remarks = new Map<string, Remark>();
  for (const { origin, isToken, start, end } of piecesIn(pieces, { start: 0, end: text.length })) {
    if (!isToken || origin === "template" || remarks.has(origin) || expected.includes(text.slice(start, end))) continue;
    const message =
      `The special token \`${text.slice(start, end)}\` stands inside ${NAMES[origin].one}. ` +
      "Unless the server escapes it, the model takes it for the template's own, so that text can forge a turn.";
    remarks.set(origin, { isWarning: true, message, place: { start, end } });
  }
  return [...remarks.values()];
}

export const MALFORMED_ARGUMENTS =
  "A call's arguments are not JSON, so the template gets them as a string. A server may refuse the request instead.";

export function remarksOnRequest({ malformedCalls, notText }: Chat): Remark[] {
  const messages = [
    ...(malformedCalls > 0 ? [MALFORMED_ARGUMENTS] : []),
    ...(notText.length > 0 ? [`Left out, because it is not text: ${notText.slice(0, 5).join(", ")}.`] : []),
  ];
  return messages.map((message) => ({ isWarning: false, message }));
}

export function remarksOnUnknownTokens(variables: string[]): Remark[] {
  if (variables.length === 0) return [];
  const names = variables.map((variable) => `\`${variable}\``).join(" and ");
  const message = `Nothing is written for ${names}. Choose the model's \`tokenizer_config.json\` with its template.`;
  return [{ isWarning: false, message }];
}
