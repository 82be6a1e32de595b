import { argumentsType } from "./arguments-type";
import { danglingReasoning } from "./dangling-reasoning";
import { duplicateId } from "./duplicate-id";
import { duplicateResult } from "./duplicate-result";
import { emptyCalls } from "./empty-calls";
import { emptyText } from "./empty-text";
import { foreignMessage } from "./foreign-message";
import { illegalId } from "./illegal-id";
import { interruptedCalls } from "./interrupted-calls";
import { mismatchedId } from "./mismatched-id";
import { misplacedResult } from "./misplaced-result";
import { missingId } from "./missing-id";
import { missingReasoning } from "./missing-reasoning";
import { missingReasoningContent } from "./missing-reasoning-content";
import { missingResult } from "./missing-result";
import { missingSignature } from "./missing-signature";
import { orphanResult } from "./orphan-result";
import { overlongId } from "./overlong-id";
import { resultType } from "./result-type";

/** What survives translation from a framework's messages. */
export const PAIRING_RULES = [
  missingResult,
  orphanResult,
  mismatchedId,
  duplicateResult,
  misplacedResult,
  missingId,
  duplicateId,
  illegalId,
  overlongId,
];

/** What holds only of messages as a provider gets them. */
export const FORM_RULES = [
  interruptedCalls,
  emptyText,
  missingSignature,
  missingReasoning,
  danglingReasoning,
  missingReasoningContent,
  argumentsType,
  resultType,
  emptyCalls,
  foreignMessage,
];

export const HISTORY_RULES = [...PAIRING_RULES, ...FORM_RULES];
