import { landingFrom, mend, namedPlace, outline, review } from "@/lib/import/review";
import { serve } from "./serve";

const api = { review, outline, landingFrom, mend, namedPlace };

export type ReviewApi = typeof api;
serve(api);
