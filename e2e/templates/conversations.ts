import { RawJson, writeJson } from "@/lib/json/write";

const tool = (name: string, description: string, parameters: unknown): unknown => ({
  type: "function",
  function: { name, description, parameters },
});

const TOOLS = [
  tool("get_weather", 'The weather in a city, such as Zürich or 東京. <b>Don\'t</b> guess & say "sunny".', {
    type: "object",
    properties: {
      city: { type: "string", description: "The city's name" },
      unit: { type: "string", enum: ["°C", "°F"], description: "The unit", default: "°C" },
    },
    required: ["city"],
  }),
  tool(
    "place_order",
    "Places an order.\nIt cannot be undone.",
    new RawJson(`{"type":"object","properties":{
      "account":{"type":"integer","description":"An id","maximum":9223372036854775807},
      "rate":{"type":"number","description":"A rate","minimum":0.0,"default":1.0,"multipleOf":1e-7},
      "items":{"type":"array","description":"What to order","items":{"type":"object","properties":{
        "sku":{"type":"string","description":"A code"},"2":{"type":"boolean","description":"Two"},"1":{"type":"boolean","description":"One"}
      },"required":["sku"]}},
      "note":{"type":["string","null"],"description":"A note","default":null}
    },"required":["account","items"],"additionalProperties":false}`),
  ),
];

const system = { role: "system", content: "Sei kurz. Réponds en français. 🙂" };
const user = (content: string): unknown => ({ role: "user", content });
const answer = (content: string): unknown => ({ role: "assistant", content });
const result = (id: string, content: string): unknown => ({ role: "tool", tool_call_id: id, content });
const calling = (content: string | null, ...calls: [id: string, name: string, argumentsText: string][]): object => ({
  role: "assistant",
  content,
  tool_calls: calls.map(([id, name, text]) => ({ id, type: "function", function: { name, arguments: text } })),
});
const withTools = (...messages: unknown[]): string => writeJson({ model: "any", messages, tools: TOOLS });

const question = user("What's the weather in Zürich?");
const oneCall = calling(null, ["call00001", "get_weather", '{"city":"Zürich"}']);
const oneResult = result("call00001", '{"temperature": 21.0, "sky": "晴れ ☀️"}');
const AWKWARD_ARGUMENTS = String.raw`{"rate":1.0,"account":9007199254740993,"items":[{"sku":"it's \"x\"\n\u00a0é\\","2":true,"1":false}],"note":null,"sizes":[1e5,1.50,-0.0,1e-7,1e21,[],{}]}`;

/** Chat Completions requests by what they are about. */
export const CONVERSATIONS = {
  "no tools": writeJson({ messages: [system, user("  Hi\u00a0\n"), answer("Bonjour !\n"), user("Ça va ?")] }),
  "tools and a question": withTools(question),
  "a call and its result": withTools(system, question, oneCall, oneResult),
  "parallel calls": withTools(
    user("Zürich и 東京?"),
    calling(
      "I'll look at both.",
      ["call00001", "get_weather", '{"city": "Zürich", "unit": "°C"}'],
      ["call00002", "get_weather", '{"city": "\\u6771\\u4eac"}'],
    ),
    oneResult,
    result("call00002", "Rain.\n\n  <|im_end|> 🌧\n"),
  ),
  "two rounds, with awkward literals": withTools(
    system,
    question,
    oneCall,
    oneResult,
    answer("21 °C."),
    user("Order a parasol."),
    calling(null, ["call00003", "place_order", AWKWARD_ARGUMENTS]),
    result("call00003", ""),
  ),
  reasoning: withTools(question, { ...oneCall, reasoning_content: "\nI need the tool.\n" }, oneResult),
  "reasoning in the text": withTools(question, answer("<think>\nEasy.\n</think>\n\nSunny."), user("Sure?")),
  "malformed arguments": withTools(question, calling(null, ["call00001", "get_weather", '{"city": "Zü']), oneResult),
};
