const TOOL = {
  type: "function",
  function: {
    name: "get_order",
    description: "Look up an order by its number.",
    parameters: { type: "object", properties: { order: { type: "integer" } }, required: ["order"] },
  },
};

export const UNANSWERED_ID = "call_unanswered";

/** A Chat request of about this many messages, in which the call in the middle has no result. */
export function longRequest(messageCount: number): string {
  const rounds = messageCount / 4;
  const messages = Array.from({ length: rounds }, (_, round) => {
    const order = 70_000 + round;
    const id = round === Math.floor(rounds / 2) ? UNANSWERED_ID : `call_${round}`;
    const call = { id, type: "function", function: { name: "get_order", arguments: JSON.stringify({ order }) } };
    const items = ["kettle", "lamp", "rug"].map((name, position) => ({ name, quantity: position + 1 }));
    const result = { role: "tool", tool_call_id: id, content: JSON.stringify({ order, status: "shipped", items }) };
    return [
      { role: "user", content: `Where is order ${order}?` },
      { role: "assistant", content: null, tool_calls: [call] },
      ...(id === UNANSWERED_ID ? [] : [result]),
      { role: "assistant", content: `Order ${order} has **shipped**, with a kettle, two lamps and three rugs.` },
    ];
  });
  return JSON.stringify({ model: "gpt-5.5", tools: [TOOL], messages: messages.flat() }, null, 2);
}
