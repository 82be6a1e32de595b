import type { Located } from "@/lib/wire/transcript/message";
import type { Transcript } from "@/lib/wire/transcript/transcript";
import type { HistoryExample } from "../history/request/subject";
import type { Rule } from "../rule";
import type { Audience } from "../schema/audience";
import type { Choice } from "./choice";

export interface RequestSubject {
  transcript: Transcript;
  audience: Audience;
  choice?: Choice;
  /** Every tool that the model is offered. Undefined if some cannot be seen. */
  offered?: Located[];
}

export type RequestRule = Rule<RequestSubject, HistoryExample>;
