const date = "2027-01-02";

export const OPENAI_SDK = { title: "openai 7.83.0", date };
export const ANTHROPIC_SDK = { title: "@anthropic-ai/sdk 1.25.0", date };
export const OFFICIAL_SDKS = { title: "openai 7.83.0, @anthropic-ai/sdk 1.25.0 and @google/genai 3.12.0", date };
