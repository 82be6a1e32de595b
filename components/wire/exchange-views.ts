// These load together, so that once one is there the others need no network.
export { NextRequest } from "./next-request";
export { PasteView } from "./paste-view";
export { SentRequest } from "./request-view";
export { ResponseView } from "./response-view";
