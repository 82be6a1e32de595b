import type { JsonEdit } from "@/lib/json/edit-types";
import { STAND_IN_SIGNATURE, signatureOf } from "@/lib/wire/gemini/read-message";
import { field } from "@/lib/wire/transcript/message";
import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { removalOf } from "./edits";
import { anthropic, ask, chat, gemini, sentWith } from "./examples";
import { currentTurns } from "./ledger";
import { callName, oncePerCause } from "./reports";
import { SIGNATURES } from "./sources";
import type { CallRecord, HistoryRule, HistorySubject } from "./subject";

const FIRST_SIGNING_GEMINI = 3;

const GEMINI_3 = { model: "gemini-3-pro-preview" };
const unsigned = [gemini.model(gemini.call("sun")), gemini.user(gemini.result("sun"))];
const signedCall = { ...gemini.call("sun"), thoughtSignature: "c2ln" };
const thinking = { type: "thinking", thinking: "Look it up." };

export const missingSignature: HistoryRule = {
  id: "history/missing-signature",
  severity: "error",
  explanation:
    "A model's reasoning comes with a signature, which is lost when a client rebuilds the message from its text and calls. Send the message back as it came. Gemini checks the first call of each step since the user last spoke, and takes a stand-in at some cost in quality.",
  appliesTo: "Anthropic's thinking blocks; Gemini 3 and later, also through its Chat endpoint",
  source: SIGNATURES,
  examples: {
    passing: [
      gemini.request(...unsigned),
      sentWith(
        GEMINI_3,
        gemini.request(...unsigned, gemini.model({ text: "Sunny." }), gemini.user({ text: "Thanks." })),
      ),
      sentWith(
        GEMINI_3,
        gemini.request(
          gemini.model(signedCall, gemini.call("wind")),
          gemini.user(gemini.result("sun"), gemini.result("wind")),
        ),
      ),
      anthropic.request(
        anthropic.model({ ...thinking, signature: "c2ln" }, { type: "redacted_thinking", data: "c2ln" }),
        ask,
      ),
    ],
    failing: [
      sentWith(GEMINI_3, gemini.request(...unsigned)),
      sentWith({ model: undefined }, gemini.request(...unsigned, ...unsigned)),
      sentWith({ model: "gemini-4-neon" }, chat.request(chat.calls("a"), chat.result("a")), "google"),
      anthropic.request(anthropic.model({ ...thinking, signature: "" }, anthropic.text("Mild.")), ask),
    ],
  },
  find(subject) {
    if (subject.wire === "anthropic")
      return onlyAt("anthropic", subject, () => oncePerCause(unsignedThinking(subject)));
    return subject.wire === "openai-responses"
      ? []
      : onlyAt("google", subject, () => oncePerCause(unsignedCalls(subject)));
  },
};

function unsignedThinking(subject: HistorySubject): Report[] {
  // While its calls are being answered, a turn needs its thinking, so dropping it mends nothing.
  const needed = new Set(currentTurns(subject).flatMap(({ entries, calls }) => (calls.length > 0 ? entries : [])));
  return subject.entries.flatMap((entry) => {
    const blocks = entry.parts
      .filter((part) => part.kind === "reasoning" && !part.signed)
      .map((part) => ({ part, entry }));
    if (!blocks[0] || entry.foreignWire) return [];
    const message =
      "This thinking block has no `signature`. Send it back exactly as it came; in a stream, the signature arrives in `signature_delta`.";
    const fix = needed.has(entry) ? undefined : { title: "Drop the unsigned block", edits: removalOf(blocks) };
    return [{ path: blocks[0].part.path, message, fix }];
  });
}

function unsignedCalls(subject: HistorySubject): Report[] {
  const { wire, target } = subject;
  const version = /gemini-(\d{1,2})\b/i.exec(target.model ?? "")?.[1];
  if (Number(version) < FIRST_SIGNING_GEMINI || !/^$|gemini/i.test(target.model ?? "")) return [];
  const name = wire === "gemini" ? "`thoughtSignature`" : "`extra_content.google.thought_signature`";
  const doubt = version ? "" : " The model's version is not known, and earlier ones do not need it.";
  return currentTurns(subject).flatMap(({ calls: [call], isOpaque }): Report[] => {
    if (!call || isOpaque || call.entry.foreignWire || mayBeSigned(call, subject)) return [];
    return [
      {
        path: call.part.path,
        severity: version ? "error" : "warning",
        message: `The call to ${callName(call)} has no ${name}, which Gemini 3 and later require. Send the model's message back as it came.${doubt}`,
        fix: { title: "Add Gemini's stand-in signature", edits: [standIn(call, subject)] },
      },
    ];
  });
}

function mayBeSigned({ part, entry }: CallRecord, { wire, isCut, target }: HistorySubject): boolean {
  if (wire === "gemini") return (signatureOf(part)?.source.text ?? '""') !== '""';
  const extra = part.source.at("extra_content");
  if (extra?.at("google", "thought_signature")?.string || (isCut && extra)) return true;
  // Gateways carry it in fields of their own, or in the id.
  const carried =
    field(entry, "reasoning_details", "provider_specific_fields") ?? field(part, "provider_specific_fields");
  return target.provider !== "google" && (carried !== undefined || /__thought__/.test(part.id ?? ""));
}

function standIn({ part }: CallRecord, { wire }: HistorySubject): JsonEdit {
  if (wire !== "gemini")
    return setTo([...part.path, "extra_content"], { google: { thought_signature: STAND_IN_SIGNATURE } });
  return setTo(
    [...part.path, field(part, "function_call") ? "thought_signature" : "thoughtSignature"],
    STAND_IN_SIGNATURE,
  );
}
