import { expose } from "comlink";
import { landingFrom, mend, namedPlace, outline, review } from "@/lib/import/review";

const api = { ready: (): void => undefined, review, outline, landingFrom, mend, namedPlace };

export type ReviewApi = typeof api;
expose(api);
