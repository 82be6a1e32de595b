import type { FaultId } from "@/lib/session/types";

/** The request header that tells the simulated model which fault to commit. */
export const FAULT_HEADER = "x-simulated-fault";

/** The faults as a person chooses among them. Descriptions have code in backticks. */
export const FAULTS: Record<FaultId, { label: string; description: string }> = {
  "quoted-boolean": {
    label: "Quoted boolean",
    description: 'Writes `"true"` for `true`, if the tool has a boolean parameter.',
  },
  "quoted-number": {
    label: "Quoted number",
    description: 'Writes `"3"` for `3`, if the tool has a number parameter.',
  },
  "quoted-array": {
    label: "Quoted array",
    description: 'Writes `"[1,2]"` for `[1,2]`, if the tool has an array parameter.',
  },
  "wrong-type": {
    label: "Wrong type",
    description: 'Writes a value that no conversion can save, such as `"a few"` for a number, in any typed parameter.',
  },
  "undeclared-parameter": {
    label: "Undeclared parameter",
    description: "Misspells a parameter, such as `units` for `unit`, or adds one that the tool does not have.",
  },
  "unknown-tool": {
    label: "Unknown tool",
    description: "Calls a near miss of the tool's name, such as `getWeather` for `get_weather`.",
  },
  "null-for-optional": {
    label: "Null for optional",
    description: "Writes `null` instead of leaving a parameter out, if the tool has an optional one that forbids null.",
  },
  truncated: {
    label: "Truncated arguments",
    description: 'Stops at `{"city":"Paris` as if out of tokens, in the OpenAI formats or an Anthropic stream.',
  },
  "double-encoded": {
    label: "Double-encoded arguments",
    description: 'Sends the JSON inside a string, as `"{\\"n\\":1}"`, in the OpenAI formats or an Anthropic stream.',
  },
  concatenated: {
    label: "Concatenated arguments",
    description: 'Sends the object twice, as `{"n":1}{"n":1}`, in the OpenAI formats or an Anthropic stream.',
  },
  empty: {
    label: "Empty arguments",
    description: "Sends no text at all where `{}` is the least that is valid, in the OpenAI formats.",
  },
  "duplicate-key": {
    label: "Duplicate key",
    description: 'Writes a key twice, as in `{"unit":"fahrenheit","unit":"celsius"}`, if the tool has a parameter.',
  },
  "unsafe-integer": {
    label: "Unsafe integer",
    description: "Writes `9007199254740993`, which JavaScript rounds, if the tool has a number parameter.",
  },
  "repeated-call": {
    label: "Repeated call",
    description: "Makes the same call again whatever the error says, if the tool's result is an error.",
  },
  "no-source": {
    label: "Value with no source",
    description: "Invents a value, such as a rate of `0`, if the message leaves an optional number or free text open.",
  },
};
