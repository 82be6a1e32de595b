import { outputSchema } from "./output-schema";
import { oversized } from "./oversized";

export const RESULT_RULES = [outputSchema, oversized];
