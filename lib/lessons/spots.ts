import type { Spot } from "./lesson";

export const inConversation = (...controls: string[]): Spot => ({ pane: "conversation", controls });
export const inTools = (...controls: string[]): Spot => ({ pane: "tools", controls });
export const inWire = (...controls: string[]): Spot => ({ pane: "wire", controls });
export const inTopBar = (...controls: string[]): Spot => ({ controls });
