import type { Origin } from "@/lib/prompt/origins";

const UNDERLINE = "underline decoration-1 decoration-current/45 underline-offset-3";

/** Each origin differs in more than its colour. */
export const LOOKS: Record<Origin, { name: string; className: string }> = {
  template: { name: "Template", className: "text-muted" },
  tools: { name: "Tool definitions", className: `bg-key/10 text-key decoration-dotted ${UNDERLINE}` },
  messages: { name: "Messages", className: "bg-line/70 font-semibold text-ink" },
  calls: { name: "Calls", className: `bg-accent-soft text-accent ${UNDERLINE}` },
  results: { name: "Results", className: `bg-good-soft text-good decoration-dashed ${UNDERLINE}` },
};

export const TOKEN_LOOK = "rounded-sm box-decoration-clone ring-1 ring-inset";
