import { FORMAT_VERSION } from "./constants";
import type { Session } from "./types";

export function emptySession(): Session {
  return {
    format: "toolfiddle",
    version: FORMAT_VERSION,
    title: "Untitled session",
    connection: { kind: "simulated", wire: "openai-chat" },
    settings: { stream: true },
    system: "",
    tools: [],
    texts: [],
    turns: [],
    head: null,
    drafts: { message: "", results: [] },
  };
}

const WEATHER_DEFINITION = `{
  "name": "get_weather",
  "description": "Get the current weather in a city.",
  "parameters": {
    "type": "object",
    "properties": {
      "city": {
        "type": "string",
        "description": "The city's name"
      },
      "unit": {
        "type": "string",
        "enum": ["celsius", "fahrenheit"]
      }
    },
    "required": ["city"]
  }
}`;

const WEATHER_MOCK = `{
  "temperature": 18,
  "unit": "celsius",
  "conditions": "light rain"
}`;

/** What a first visit opens: Send and then Run finish the loop. */
export function exampleSession(): Session {
  const mock = { kind: "fixed", text: WEATHER_MOCK, isError: false } as const;
  return {
    ...emptySession(),
    title: "Weather example",
    tools: [{ id: 0, definition: WEATHER_DEFINITION, enabled: true, mock }],
    drafts: { message: "What's the weather in Paris, in celsius?", results: [] },
  };
}
