import { checkCall } from "@/lib/rules/check-call";
import { checkConversation } from "@/lib/rules/check-conversation";
import type { Finding } from "@/lib/rules/finding";
import type { Target } from "@/lib/rules/target";
import { findLeakedCalls } from "@/lib/rules/text/leaked-calls";
import type { ConversationItem } from "@/lib/rules/verdict";
import type { Call } from "@/lib/wire/reading";
import { argumentsString } from "@/lib/wire/request-writer";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import { type Offer, offerIn } from "./offer";
import type { IsCut } from "./places";
import type { ReportedCall, RequestFinding } from "./report";

type Where = Pick<RequestFinding, "path" | "item" | "call" | "isInResponse">;

/** Gathers the calls and the conversation of one exchange, while its request and then its response are examined. */
export class Examination {
  readonly calls: ReportedCall[] = [];
  readonly conversation: ConversationItem[];
  readonly offer: Offer;
  private readonly callPlaces = new Map<number, Where>();

  constructor(
    readonly transcript: Transcript | undefined,
    readonly target: Target,
    readonly isCut: IsCut,
  ) {
    this.offer = offerIn(transcript, isCut);
    this.conversation = [{ kind: "user", text: transcript?.system ?? "" }];
  }

  examineCall(call: Call, where: Where): Finding[] {
    const { id, name, argumentsText, providerExecuted } = call;
    this.calls.push({ id, name, argumentsText, ...(providerExecuted && { providerExecuted }) });
    if (providerExecuted) return [];
    const tool = this.offer.tools.get(name);
    const { parameters, description } = tool ?? {};
    this.callPlaces.set(this.conversation.length, where);
    this.conversation.push({ kind: "call", name, argumentsText: argumentsString(call), parameters, description });
    const offeredNames = this.offer.names;
    const { findings } = checkCall({ call, tool: tool && { parameters }, offeredNames, coerces: false });
    // A faulty schema is reported once, on its tool.
    return findings.filter(({ rule }) => rule !== "arguments/unchecked");
  }

  recoverCalls(text: string): Finding[] {
    const { calls, findings } = findLeakedCalls(text, this.offer.names, this.offer.schemas);
    for (const { name, argumentsText } of calls) this.calls.push({ name, argumentsText, fromText: true });
    return findings;
  }

  /** What only the whole conversation shows, beyond what was found in its parts. */
  conversationFindings(found: RequestFinding[]): RequestFinding[] {
    const faulted = new Set(found.map(({ item, call }) => JSON.stringify([item, call])));
    const hasStart = this.conversation.some((entry) => entry.kind === "user" && entry.text !== "");
    const isWhole = hasStart && !this.isCut([]);
    return checkConversation(this.conversation).flatMap(({ item: position, ...finding }) => {
      const where = this.callPlaces.get(position) ?? {};
      const call = { index: where.call?.index ?? 0, path: finding.path };
      const isWorthAHint = isWhole && !faulted.has(JSON.stringify([where.item, call]));
      if (finding.severity === "hint" && !isWorthAHint) return [];
      return [{ ...finding, path: undefined, ...where, call }];
    });
  }
}
