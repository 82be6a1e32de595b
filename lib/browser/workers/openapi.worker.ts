import { expose } from "comlink";
import { readApi } from "@/lib/import/openapi/read-api";

const api = { ready: (): void => undefined, readApi };

export type OpenApiApi = typeof api;
expose(api);
