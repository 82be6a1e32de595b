import { FINAL_INTENT } from "@/lib/session/calling";
import { type Tensor, writeGguf } from "./write-gguf";

// A real Llama model whose one layer is all zeros, so that each token depends only on the one before it.

const END = "<|im_end|>";
const CALL_INTENT = '{"intent": "get_weather", "arguments": {"city": "Paris"}}';
const ANSWER_INTENT = `{"intent": "${FINAL_INTENT}", "message": "It rains."}`;
const NAME = '\n{"name": "get_weather", ';
const ARGUMENTS = '"arguments": {"city": "';
const CLOSE = '"}}\n';

/** The probability of each token after another. After any other comes the end. */
const NEXT: Record<string, Record<string, number>> = {
  "<0x0A>": { "<tool_call>": 0.7, [CALL_INTENT]: 0.2, Hello: 0.1 },
  "<tool_call>": { [NAME]: 1 },
  [NAME]: { [ARGUMENTS]: 1 },
  [ARGUMENTS]: { Paris: 0.6, Rome: 0.4 },
  Paris: { [CLOSE]: 1 },
  [CLOSE]: { "</tool_call>": 1 },
  "<light rain>": { "It rains.": 0.8, [ANSWER_INTENT]: 0.2 },
  "<for ever>": { " on": 1 },
  " on": { " on": 1 },
  "<emoji>": { Sunny: 1 },
  Sunny: { "<0xF0>": 1 },
  "<0xF0>": { "<0x9F>": 1 },
  "<0x9F>": { "<0x98>": 1 },
  "<0x98>": { "<0x80>": 1 },
};

/** It ends with a cue when the last message holds that cue's words, which is how the model hears them. */
const template = (tools: string): string => `${tools}
{%- for message in messages %}{{ '<|im_start|>' + message.role + '\\n' + (message.content or '') }}
{%- for call in message.tool_calls or [] %}
{{- '<tool_call>\\n{"name": "' + call.function.name + '", "arguments": ' + (call.function.arguments | tojson) + '}\\n</tool_call>' }}
{%- endfor %}{{ '${END}\\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}
{%- for cue in ['light rain', 'for ever', 'emoji'] %}{% if cue in (messages[-1].content or '') %}<{{ cue }}>{% endif %}{% endfor %}
{%- endif %}`;
const TOOLS = `{% if tools %}{{ '<|im_start|>system\\nTiny tools: ' + (tools | tojson) + '${END}\\n' }}{% endif %}`;

const WIDTH = 32;
/** Far above the 0 of every token that is not listed. */
const CERTAIN_LOGIT = 30;
const TOKEN_TYPES = { unknown: 2, control: 3, word: 4, byte: 6 };

export const TINY_WINDOW = 4096;

export function tinyModel({ knowsTools = true } = {}): Buffer {
  const controls = ["<s>", END, "<|im_start|>"];
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
  const mentioned = Object.entries(NEXT).flatMap(([token, next]) => [token, ...Object.keys(next)]);
  const words = [...new Set(mentioned)].filter((token) => !bytes.includes(token));
  const tokens = ["<unk>", ...controls, ...bytes, ...words];
  const types = [
    TOKEN_TYPES.unknown,
    ...controls.map(() => TOKEN_TYPES.control),
    ...bytes.map(() => TOKEN_TYPES.byte),
    ...words.map(() => TOKEN_TYPES.word),
  ];
  const fields = {
    "general.architecture": "llama",
    "llama.context_length": TINY_WINDOW,
    "llama.embedding_length": WIDTH,
    "llama.feed_forward_length": WIDTH,
    "llama.block_count": 1,
    "llama.attention.head_count": 1,
    "llama.attention.layer_norm_rms_epsilon": 1e-9,
    "tokenizer.ggml.model": "llama",
    "tokenizer.ggml.add_space_prefix": false,
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.bos_token_id": tokens.indexOf("<s>"),
    "tokenizer.ggml.eos_token_id": tokens.indexOf(END),
    "tokenizer.chat_template": template(knowsTools ? TOOLS : ""),
  };
  return writeGguf(fields, tensorsFor(tokens));
}

function tensorsFor(tokens: string[]): Tensor[] {
  const rows = [{ [END]: 1 }, ...Object.values(NEXT)];
  const rowOf = (token: string): number => Object.keys(NEXT).indexOf(token) + 1;
  const byToken = (name: string, weight: (token: string, row: number) => number): Tensor => ({
    name,
    shape: [WIDTH, tokens.length],
    values: tokens.flatMap((token) => Array.from({ length: WIDTH }, (_, row) => weight(token, row))),
  });
  const filled = (name: string, shape: number[], value: number): Tensor => ({
    name,
    shape,
    values: new Array(shape.reduce((size, side) => size * side)).fill(value),
  });
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return [
    byToken("token_embd.weight", (token, row) => Number(row === rowOf(token))),
    byToken("output.weight", (token, row) => {
      const probability = rows[row]?.[token];
      return probability ? CERTAIN_LOGIT + Math.log(probability) : 0;
    }),
    // Normalising has made the 1 of an embedding this much larger.
    filled("output_norm.weight", [WIDTH], 1 / Math.sqrt(WIDTH)),
    ...["attn_norm", "ffn_norm"].map((name) => filled(`blk.0.${name}.weight`, [WIDTH], 1)),
    ...matrices.map((name) => filled(`blk.0.${name}.weight`, [WIDTH, WIDTH], 0)),
  ];
}
