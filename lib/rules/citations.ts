import type { RuleEntry } from "./rule";

export const readIn = (title: string): RuleEntry["source"] => ({ title, date: "2027-01-02" });

export const REPORTS = "reported by several projects";
export const OPENAI_SDK = "openai 7.83.0";
export const OPENAI_GUIDE = "OpenAI's guide to structured outputs";
export const ANTHROPIC_SDK = "@anthropic-ai/sdk 1.25.0";
export const ANTHROPIC_GUIDE = "Anthropic's schema rules for structured outputs";
export const GEMINI_SDK = "@google/genai 3.12.0";
