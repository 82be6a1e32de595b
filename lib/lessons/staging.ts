import { submitWriting } from "@/lib/loop/writing";
import { emptySession, exampleSession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import { addTurn } from "@/lib/session/tree";
import type { FaultId, Mock, Session, Tool } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";

// Sets the scene of a lesson, with nothing that a user could not set up too.

type ToolSetup = Omit<Tool, "id" | "enabled">;

export function sessionWith(tools: ToolSetup[]): Session {
  return { ...emptySession(), tools: tools.map((tool, id) => ({ ...tool, id, enabled: true })) };
}

export const fixedMock = (result: unknown): Mock => ({ kind: "fixed", text: JSON.stringify(result), isError: false });

export const WEATHER = exampleSession().tools[0] as Tool;
export const WEATHER_QUESTION = "What's the weather in Paris, in celsius?";

export const REFUND: ToolSetup = {
  definition: `{
  "name": "issue_refund",
  "description": "Refund an amount of money on an order.",
  "parameters": {
    "type": "object",
    "properties": {
      "order_id": { "type": "string" },
      "amount": { "type": "number", "minimum": 0 }
    },
    "required": ["order_id", "amount"]
  }
}`,
  mock: fixedMock({ status: "refunded" }),
};

/** A new branch with its message typed. Only the simulated model can be told to commit a fault. */
export function asking(session: Session, message: string, fault?: FaultId): Session {
  const { kind, wire } = session.connection;
  const connection = kind === "simulated" ? { kind, wire, ...(fault && { fault }) } : session.connection;
  const drafts = { message, results: [] };
  return { ...session, connection, head: null, drafts };
}

export type WrittenCall = [name: string, values: object];

export function withWrittenCalls(session: Session, calls: WrittenCall[]): Session {
  const written = calls.map(([name, values], position) => ({
    id: `call_${session.turns.length}_${position}`,
    name,
    argumentsText: JSON.stringify(values),
  }));
  return submitWriting(session, { parent: session.head, text: "", calls: written });
}

/** A new branch with a message, and the model's turn written by hand. */
export function writtenExchange(session: Session, message: string, ...calls: WrittenCall[]): Session {
  return withWrittenCalls(addTurn(withMessageDraft(session, ""), null, { kind: "user", text: message }), calls);
}

export function changingTool(session: Session, name: string, change: (tool: Tool) => Partial<Tool>): Session {
  const tools = session.tools.map((tool) =>
    toolLabel(tool.definition) === name ? { ...tool, ...change(tool) } : tool,
  );
  return { ...session, tools };
}
