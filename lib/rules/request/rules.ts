import { absentTool } from "./absent-tool";
import { forcedWithoutTools } from "./forced-without-tools";
import { forcingUnavailable } from "./forcing-unavailable";
import type { RequestRule } from "./subject";
import { toolsWithReasoning } from "./tools-with-reasoning";

export const REQUEST_RULES: RequestRule[] = [absentTool, forcedWithoutTools, forcingUnavailable, toolsWithReasoning];
