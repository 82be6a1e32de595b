import { CONVERSATION_SCENES } from "./conversation";
import { DIALOG_SCENES } from "./dialogs";
import { FAILURE_SCENES } from "./failures";
import { LEARNING_SCENES } from "./learning";
import type { Scene } from "./stage";
import { TOOL_SCENES } from "./tools";
import { TRIAL_SCENES } from "./trials";
import { WIRE_SCENES } from "./wire";

/** Every state of the app, and how to reach it. */
export const SCENES: Record<string, Scene> = {
  ...CONVERSATION_SCENES,
  ...TOOL_SCENES,
  ...WIRE_SCENES,
  ...DIALOG_SCENES,
  ...TRIAL_SCENES,
  ...LEARNING_SCENES,
  ...FAILURE_SCENES,
};
