import { base64 } from "./base64";
import { outputSchema } from "./output-schema";
import { oversized } from "./oversized";

export const RESULT_RULES = [outputSchema, base64, oversized];
