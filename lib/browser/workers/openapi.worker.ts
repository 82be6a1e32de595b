import { readApi } from "@/lib/import/openapi/read-api";
import { serve } from "./serve";

const api = { readApi };

export type OpenApiApi = typeof api;
serve(api);
