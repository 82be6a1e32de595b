import type { JsonPath } from "@/lib/json/source";
import type { Session } from "@/lib/session/types";

/** What the learner can see, beside the session. */
export interface Screen {
  /** Unset while a narrow screen shows another pane. An unset `turn` is the latest. */
  wire?: { tab: string; responseView: string; turn?: number | "next" };
  dialog?: string;
  /** The argument that is being traced. */
  traced?: JsonPath;
}

export interface Scene {
  session: Session;
  screen: Screen;
}

/** Where to look. The first of the controls that is on screen is meant, by the start of its accessible name. */
export interface Spot {
  pane?: "tools" | "conversation" | "wire";
  controls: string[];
}

/** In the texts, code is in backticks and a control's name is between asterisks. */
export interface Step {
  /** Sets the scene, once, as the step begins. */
  prepare?(session: Session): Session;
  task: string;
  spot: Spot;
  help: string;
  isDone(scene: Scene): boolean;
  /** What to say about a tempting attempt that does not do it. */
  objection?(scene: Scene): string | undefined;
  /** What the learner has just seen. */
  point: string;
  /** For a step that needs something which a real model may not do. `standIn` writes that by hand. */
  onRealModel?: { caveat: string; standIn?(session: Session): Session };
}

export interface Lesson {
  /** In its URL, and in what a browser remembers of it. */
  slug: string;
  title: string;
  summary: string;
  /** The rules whose findings link here. One that ends in a slash is a whole group. */
  rules: string[];
  /** The set-up, which the first step goes on to prepare. */
  session(): Session;
  view?: { responseView?: "assembled"; toolTab?: "contract" };
  steps: [Step, ...Step[]];
}
