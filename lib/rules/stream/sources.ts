import { ANTHROPIC_SDK, GEMINI_SDK, OPENAI_SDK, readIn } from "../citations";

export const OPENAI_CLIENT = readIn(OPENAI_SDK);
export const ANTHROPIC_CLIENT = readIn(ANTHROPIC_SDK);
export const OFFICIAL_CLIENTS = readIn(`${OPENAI_SDK}, ${ANTHROPIC_SDK} and ${GEMINI_SDK}`);
