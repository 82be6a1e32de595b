import { aborted } from "./aborted";
import { changedArguments } from "./changed-arguments";
import { changedId } from "./changed-id";
import { duplicateId } from "./duplicate-id";
import { earlyFinish } from "./early-finish";
import { failedCall } from "./failed-call";
import { finishReason } from "./finish-reason";
import { garbage } from "./garbage";
import { missingId } from "./missing-id";
import { missingIndex } from "./missing-index";
import { missingName } from "./missing-name";
import { noClosingEvent } from "./no-closing-event";
import { noEnding } from "./no-ending";
import { objectArguments } from "./object-arguments";
import { repeatedName } from "./repeated-name";
import { reusedIndex } from "./reused-index";
import { skippedIndex } from "./skipped-index";
import { tokenLimit } from "./token-limit";
import { unnamedEvent } from "./unnamed-event";

/** How the pieces were sent. */
export const FRAME_RULES = [
  missingIndex,
  reusedIndex,
  skippedIndex,
  missingId,
  duplicateId,
  changedId,
  missingName,
  repeatedName,
  objectArguments,
  changedArguments,
  earlyFinish,
  unnamedEvent,
];

/** Why a response is incomplete. The first that applies is the cause. */
export const CUT_RULES = [tokenLimit, failedCall, aborted, garbage, noEnding];

/** Of a response that is complete. */
export const ENDING_RULES = [finishReason, noClosingEvent];

export const STREAM_RULES = [...FRAME_RULES, ...CUT_RULES, ...ENDING_RULES];
