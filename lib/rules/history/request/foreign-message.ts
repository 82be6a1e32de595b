import type { JsonEdit } from "@/lib/json/edit-types";
import type { WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import type { HistoryEntry } from "@/lib/wire/request-writer";
import { joinedText, type MessagePart, stringIn } from "@/lib/wire/transcript/message";
import { insertAt, setTo } from "../../edits";
import type { Report } from "../../rule";
import { writeMessages } from "./edits";
import { anthropic, chat, gemini, responses } from "./examples";
import { oncePerCause } from "./reports";
import { OFFICIAL_TYPES } from "./sources";
import type { Entry, HistoryRule, HistorySubject } from "./subject";

const OWN_FORMS: Record<WireId, string> = {
  "openai-chat": "calls go in the assistant's `tool_calls`, and each result in a message with the role `tool`",
  "openai-responses":
    "there is no role `tool` and no `tool_calls`: calls are `function_call` items, and results `function_call_output` items",
  anthropic:
    "there is no role `tool` and no `tool_calls`: calls are `tool_use` blocks, and results `tool_result` blocks in a user message",
  gemini:
    "a message has `parts`: `text`, `functionCall` with the role `model`, and `functionResponse` with the role `user`",
};

export const foreignMessage: HistoryRule = {
  id: "history/foreign-message",
  severity: "error",
  explanation:
    "Each format has its own way to write calls and results, and refuses the others'. This happens when a stored history is sent to another provider, or when code moves from Chat to Responses. Convert every message.",
  source: OFFICIAL_TYPES,
  examples: {
    passing: [gemini.request(gemini.model(gemini.call("sun")), { role: "function", parts: [gemini.result("sun")] })],
    failing: [
      anthropic.request(anthropic.model(anthropic.call("a"), anthropic.call("b")), chat.result("a"), chat.result("b")),
      anthropic.request(chat.calls("a"), chat.result("a")),
      anthropic.request(anthropic.model(anthropic.call("a")), { role: "tool", content: [anthropic.result("a")] }),
      chat.request(...anthropic.step("a")),
      chat.request(chat.calls("a"), responses.result("a")),
      responses.request({ ...chat.calls("a"), content: "Let me see." }, chat.result("a")),
      gemini.request(chat.calls("a"), chat.result("a"), { role: "assistant", content: "Mild." }),
      gemini.request({ role: "assistant", parts: [{ text: "Mild." }] }),
    ],
  },
  find: (subject) => [
    ...otherFormat(subject),
    ...oncePerCause(subject.entries.flatMap((entry) => otherRole(entry, subject.wire))),
  ],
};

function otherFormat(subject: HistorySubject): Report[] {
  const foreign = subject.entries.filter(({ foreignWire }) => foreignWire);
  const [first] = foreign;
  if (!first?.foreignWire) return [];
  const { wire } = subject;
  const which = foreign.length === 1 ? "This message is" : `This message and ${foreign.length - 1} more are`;
  const message = `${which} in the format of ${WIRE_NAMES[first.foreignWire]}. In ${WIRE_NAMES[wire]}, ${OWN_FORMS[wire]}.`;
  const canConvert = foreign.every((entry) => entry.parts.every((part) => carriesOver(part, entry, wire)));
  return [
    {
      path: first.path,
      message,
      fix: canConvert ? { title: "Convert the messages", edits: conversion(foreign, subject) } : undefined,
    },
  ];
}

function carriesOver(part: MessagePart, { role }: Entry, wire: WireId): boolean {
  if (part.kind === "call" || part.kind === "result") return Boolean(part.id) || wire === "gemini";
  return part.kind === "text" && role !== "system";
}

function conversion(foreign: Entry[], { wire, results }: HistorySubject): JsonEdit[] {
  const names = new Map(results.map(({ part, call }) => [part, call?.part.name ?? part.name ?? ""]));
  const written: { at: Entry; entry: HistoryEntry }[] = [];
  for (const [count, at] of foreign.entries()) {
    const calls = at.parts.filter((part) => part.kind === "call");
    const answers = at.parts
      .filter((part) => part.kind === "result")
      .map((part) => ({ ...part, name: names.get(part) ?? "" }));
    const text = joinedText(at.parts);
    // Neighbouring results share a message, as do neighbouring calls.
    const open = foreign[count - 1]?.position === at.position - 1 ? written.at(-1)?.entry : undefined;
    if (open?.kind === "results") open.results.push(...answers);
    else if (answers.length > 0) written.push({ at, entry: { kind: "results", results: answers } });
    if (at.role !== "assistant") written.push(...(text ? [{ at, entry: { kind: "user" as const, text } }] : []));
    else if (open?.kind === "foreign" && !text) open.calls.push(...calls);
    else written.push({ at, entry: { kind: "foreign", text, calls } });
  }
  const inserts = written.flatMap(({ at, entry }) =>
    writeMessages(wire, entry).map((message) => insertAt(at.path, message)),
  );
  return [...inserts, ...foreign.map(({ path }): JsonEdit => ({ op: "remove", path }))];
}

const OWN_ROLES: Record<WireId, Map<string, string>> = {
  anthropic: new Map([
    ["tool", "user"],
    ["model", "assistant"],
  ]),
  gemini: new Map([["assistant", "model"]]),
  "openai-chat": new Map([["model", "assistant"]]),
  "openai-responses": new Map([["model", "assistant"]]),
};

function otherRole(entry: Entry, wire: WireId): Report[] {
  const role = stringIn(entry, "role") ?? "";
  const meant = OWN_ROLES[wire].get(role);
  if (!meant || entry.foreignWire) return [];
  const path = [...entry.path, "role"];
  const message = `${WIRE_NAMES[wire]} has no role \`${role}\`. Use \`${meant}\`.`;
  return [{ path, message, fix: { title: "Use this format's role", edits: [setTo(path, meant)] } }];
}
