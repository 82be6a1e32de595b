import type { Report } from "../rule";
import { type Audience, refusalOrWarning } from "../schema/audience";

/** A choice that no model can follow. Some servers ignore the field, so only the makers' APIs are sure to refuse it. */
export const impossibleChoice = (audience: Audience, fault: string, advice: string): Report =>
  refusalOrWarning(audience, { openai: "basic", anthropic: "basic", google: "basic" }, fault, advice);
