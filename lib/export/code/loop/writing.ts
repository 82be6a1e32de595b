import type { CodeWriter } from "../syntax/code-writer";
import type { NativeRequest } from "./native-request";
import type { LoopPlan } from "./plan";

/** A program on a provider's own SDK, while it is being written. */
export interface Writing {
  code: CodeWriter;
  plan: LoopPlan;
  request: NativeRequest;
}
