// The predictor reads this before every link, so the words that most sessions share cost almost nothing.
// Links open only with this exact text. It does not follow later changes to the session or to any provider.

const ENGLISH = `You are a helpful assistant. Answer the user's question, and use the available tools when they would \
help. If you do not have enough information, ask for it before you make a call. Never make up a value that was not \
given. Let me check that for you. I will first search for the file, and then read what it contains. Here is what I \
found: there are two things which you should know about, although only one of them needs your attention right now. The \
first result shows that the request was completed successfully, but the second could not be found because the service \
returned an error. This usually means that something has changed since the last time, so it might be worth trying \
again with a different name or number. Based on these results, the best option would be to start with the smaller \
change and see how well it works. For example, most people find it easier to keep their existing account, while others \
prefer to create a new one for each project. However, that depends on how much time you have and whether the data is \
still being used by another part of the system. Please note that the total does not include any additional items, such \
as those that were added after the order had been placed. I'm sorry, I can't do that without more details. Would you \
like me to look into it further, or is there anything else I can help you with today? The user is asking about several \
things at once, so I need to think through each step carefully and provide a short summary of the following information.`;

const DEFINITION = `{
  "type": "function",
  "name": "",
  "description": "Returns a list of the ",
  "parameters": {
    "type": "object",
    "properties": {
      "query": {
        "type": "string",
        "description": "The name of the "
      },
      "limit": {
        "type": "integer",
        "description": "Maximum number of results"
      },
      "tags": {
        "type": "array",
        "items": {
          "type": "string",
          "enum": ["", ""]
        }
      }
    },
    "required": [
      "query"
    ],
    "additionalProperties": false
  }
}`;

const KEYWORDS = `{"$schema":"https://json-schema.org/draft/2020-12/schema","$defs":{"title":"","anyOf":[{"$ref":\
"#/$defs/"},{"type":"null"}],"oneOf":[{"type":"number","minimum":0,"maximum":1},{"type":"boolean","default":true}],\
"const":"","format":"date-time","pattern":"","minLength":1,"maxItems":1},"inputSchema":{}}`;

const SCHEMA = `{"type":"object","properties":{"query":{"type":"string","description":""}},"required":["query"]`;

const GEMINI_REQUEST = `{"generationConfig":{"maxOutputTokens":1,"thinkingConfig":{"includeThoughts":true}},\
"systemInstruction":{"parts":[{"text":""}]},"contents":[{"role":"user","parts":[{"text":""}]},{"role":"model","parts":\
[{"functionCall":{"id":"","name":"","args":{}},"thoughtSignature":""}]},{"role":"user","parts":[{"functionResponse":\
{"id":"","name":"","response":{"output":""}}}]}],"tools":[{"functionDeclarations":[{"name":"","description":"",\
"parametersJsonSchema":${SCHEMA}}}]}],"toolConfig":{"functionCallingConfig":{"mode":"AUTO"}}}`;

const GEMINI_STREAM = `data: {"candidates": [{"content": {"parts": [{"text": "","thought": true}],"role": "model"},\
"index": 0}],"promptTokensDetails": [{"modality": "TEXT","tokenCount": 1}],"thoughtsTokenCount": 1}\r\n\r\n\
data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}],"usageMetadata":\
{"promptTokenCount":1,"candidatesTokenCount":1,"totalTokenCount":1},"modelVersion":"gemini-","responseId":""}\r\n\r\n`;

const ANTHROPIC_REQUEST = `{"model":"claude-","max_tokens":4096,"system":[{"type":"text","text":""}],"messages":[{"role":\
"user","content":[{"type":"text","text":""}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_","name":"",\
"input":{}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_","content":"","is_error":true}]}],\
"tools":[{"name":"","description":"","input_schema":${SCHEMA}},"eager_input_streaming":true}],"tool_choice":{"type":\
"auto"},"stream":true}`;

const ANTHROPIC_STREAM = [
  event(
    "message_start",
    `,"message":{"id":"msg_","type":"message","role":"assistant","model":"","content":[],"stop_reason":null,\
"stop_sequence":null,"usage":{"input_tokens":1,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,\
"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"output_tokens":1,"service_tier":\
"standard"}}`,
  ),
  event("content_block_start", `,"index":0,"content_block":{"type":"thinking","thinking":"","signature":""}`),
  event("ping", ""),
  event("content_block_delta", `,"index":0,"delta":{"type":"text_delta","text":""}`),
  event("content_block_delta", `,"index":0,"delta":{"type":"input_json_delta","partial_json":""}`),
  event("content_block_stop", `,"index":0`),
  event("message_delta", `,"delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":1}`),
  event("message_stop", ""),
].join("");

const RESPONSES_REQUEST = `{"model":"","input":[{"role":"user","content":[{"type":"input_text","text":""}]},{"type":\
"function_call_output","call_id":"call_","output":""}],"store":false,"include":["reasoning.encrypted_content"],"tools":\
[{"type":"function","name":"","description":"","parameters":${SCHEMA}},"strict":false}],"stream":true}`;

const CALL_ITEM = `{"id":"fc_","type":"function_call","status":"in_progress","call_id":"call_","name":"","arguments":""}`;
const TEXT_PART = `{"type":"output_text","text":"","annotations":[]}`;
const MESSAGE_ITEM = `{"id":"msg_","type":"message","status":"completed","role":"assistant","content":[${TEXT_PART}]}`;
const IN_ITEM = `,"item_id":"msg_","output_index":0`;

const RESPONSES_STREAM = [
  event(
    "response.created",
    `,"response":{"id":"resp_","object":"response","created_at":1,"status":"in_progress","background":false,"error":\
null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"model":"","output":[],\
"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":\
null},"safety_identifier":null,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"top_logprobs":\
0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0`,
  ),
  event("response.output_item.added", `,"output_index":0,"item":${CALL_ITEM}`),
  event("response.function_call_arguments.delta", `${IN_ITEM},"delta":""`),
  event("response.function_call_arguments.done", `${IN_ITEM},"arguments":""`),
  event("response.content_part.added", `${IN_ITEM},"content_index":0,"part":${TEXT_PART}`),
  event("response.output_text.delta", `${IN_ITEM},"content_index":0,"delta":""`),
  event("response.output_text.done", `${IN_ITEM},"content_index":0,"text":""`),
  event("response.output_item.done", `,"output_index":0,"item":${MESSAGE_ITEM}`),
  event(
    "response.completed",
    `,"response":{"id":"resp_","status":"completed","output":[],"usage":{"input_tokens":1,"output_tokens":1,\
"output_tokens_details":{"reasoning_tokens":0},"total_tokens":1}}`,
  ),
].join("");

const CHAT_REQUEST = `{"model":"gpt-","messages":[{"role":"system","content":""},{"role":"user","content":""},{"role":\
"assistant","content":null,"tool_calls":[{"id":"call_","type":"function","function":{"name":"","arguments":"{\\"\\":\\"\\",\
\\"\\":1}"}}]},{"role":"tool","tool_call_id":"call_","content":""}],"tools":[{"type":"function","function":{"name":"",\
"description":"","parameters":${SCHEMA},"additionalProperties":false}}}],"tool_choice":"auto","stream":true,\
"stream_options":{"include_usage":true}}`;

const CHUNK = `data: {"id":"chatcmpl-","object":"chat.completion.chunk","created":1,"model":"","service_tier":"default",\
"system_fingerprint":"fp_","choices":[`;

const CHAT_STREAM = [
  "#join",
  `${CHUNK}{"index":0,"delta":{"role":"assistant","content":"","reasoning_content":"","refusal":null},"logprobs":null,\
"finish_reason":null}],"usage":null,"obfuscation":""}\n\n`,
  [10, `${CHUNK}{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"`, [""], `"}}]}}]}\n\n`],
  `${CHUNK}{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":1,"completion_tokens":1,\
"total_tokens":1,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":\
{"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}\n\ndata: [DONE]\n\n`,
];

const PLACES = [
  "https://generativelanguage.googleapis.com/v1beta/models/:streamGenerateContent?alt=sse",
  "https://api.anthropic.com/v1/messages",
  "https://openrouter.ai/api/v1",
  "https://api.groq.com/openai/v1",
  "https://api.mistral.ai/v1",
  "https://api.deepseek.com",
  "http://localhost:11434/v1/responses",
];

const HEADERS = [
  ["anthropic-version", "2023-06-01"],
  ["anthropic-dangerous-direct-browser-access", "true"],
  ["x-api-key", "••••••••"],
  ["x-goog-api-key", "••••••••"],
  ["authorization", "Bearer ••••••••"],
  ["content-type", "application/json"],
];

const ENDPOINT = {
  kind: "endpoint",
  wire: "openai-responses",
  provider: "openai",
  baseUrl: "https://api.openai.com/v1",
  model: "",
  headerNames: [],
};

const EXCHANGE = {
  startedAt: 1,
  durationMs: 1,
  request: {
    url: "https://api.openai.com/v1/chat/completions",
    headers: HEADERS,
    body: { base: null, pieces: [CHAT_REQUEST, [0, 1]] },
    changes: [],
    relayed: false,
  },
  response: {
    status: 200,
    headers: [
      ["content-type", "text/event-stream; charset=utf-8"],
      ["x-request-id", "req_"],
    ],
    body: CHAT_STREAM,
    frameTimes: ["#numbers", 10],
  },
  ending: { kind: "complete" },
};

const SETUP = { connection: ENDPOINT, settings: { stream: true }, system: 0, tools: [1] };

const SESSION = {
  format: "toolfiddle",
  version: 1,
  title: "Untitled session",
  connection: { kind: "simulated", wire: "openai-chat" },
  settings: { stream: true, toolChoice: "required", parallelCalls: false, maxTokens: 1 },
  system: "",
  tools: [{ id: 0, definition: DEFINITION, enabled: true, mock: { kind: "fixed", text: "", isError: false } }],
  texts: ["", ["#again", 0]],
  turns: [
    { id: 0, parent: null, kind: "user", text: "" },
    { id: 1, parent: 0, kind: "model", setup: SETUP, exchange: EXCHANGE },
    { id: 2, parent: 1, kind: "result", call: { turn: 1, index: 0 }, source: "hand-written", text: "", isError: false },
  ],
  head: 2,
  drafts: { message: "", results: [] },
};

export const PRIMER = new TextEncoder().encode(
  JSON.stringify([
    [ENGLISH, KEYWORDS, PLACES],
    [GEMINI_REQUEST, GEMINI_STREAM],
    [ANTHROPIC_REQUEST, ANTHROPIC_STREAM],
    [RESPONSES_REQUEST, RESPONSES_STREAM],
    SESSION,
  ]),
);

function event(type: string, fields: string): string {
  return `event: ${type}\ndata: {"type":"${type}"${fields}}\n\n`;
}
