import { ANTHROPIC_SDK, GEMINI_SDK, OPENAI_SDK, REPORTS, readIn } from "../../citations";

const RECORDING = "a refusal recorded in pydantic-ai's tests";

export const SECOND_HAND = readIn(REPORTS);
export const OFFICIAL_TYPES = readIn(`${OPENAI_SDK}, ${ANTHROPIC_SDK} and ${GEMINI_SDK}`);
export const ID_LIMITS = readIn(`OpenAI's API description; for Chat, ${REPORTS}`);
export const SIGNATURES = readIn(`${ANTHROPIC_SDK}; Google's guide to thought signatures`);
export const RECORDED_REFUSAL = readIn(RECORDING);
export const PARTLY_RECORDED = readIn(`${RECORDING}; the rest ${REPORTS}`);
