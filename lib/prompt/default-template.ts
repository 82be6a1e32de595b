import type { ChatTemplate } from "./template";

const SOURCE = String.raw`{%- set has_system = messages and messages[0].role == "system" %}
{%- if has_system or tools %}
  {{- "<|im_start|>system\n" }}
  {%- if has_system %}
    {{- messages[0].content ~ ("\n\n" if tools else "") }}
  {%- endif %}
  {%- if tools %}
    {{- "You can use these tools:\n<tools>\n" }}
    {%- for tool in tools %}
      {{- tool.function | tojson ~ "\n" }}
    {%- endfor %}
    {{- "</tools>\n\nTo use one, write this and wait for its result:\n" }}
    {{- '<tool_call>\n{"name": "the tool", "arguments": {...}}\n</tool_call>' }}
  {%- endif %}
  {{- "<|im_end|>\n" }}
{%- endif %}
{%- for message in (messages[1:] if has_system else messages) %}
  {{- "<|im_start|>" ~ message.role ~ "\n" }}
  {%- if message.role == "tool" %}
    {{- "<tool_response>\n" ~ message.content ~ "\n</tool_response>" }}
  {%- else %}
    {{- message.content }}
  {%- endif %}
  {%- for call in message.tool_calls %}
    {{- "\n" if message.content or not loop.first }}
    {{- "<tool_call>\n" ~ call.function | tojson ~ "\n</tool_call>" }}
  {%- endfor %}
  {{- "<|im_end|>\n" }}
{%- endfor %}
{%- if add_generation_prompt %}
  {{- "<|im_start|>assistant\n" }}
{%- endif %}
`;

/** Our own, in the style of ChatML. No model was trained on it. */
export const DEFAULT_TEMPLATE: ChatTemplate = {
  label: "ChatML-style example",
  variants: { default: SOURCE },
  namedTokens: { eos_token: "<|im_end|>" },
  specialTokens: ["<|im_start|>", "<|im_end|>"],
};
