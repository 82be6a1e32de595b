import { evaluateMock, prepareFor } from "@/lib/loop/mocks/evaluate";
import { serve } from "./serve";

const api = { prepareFor, evaluateMock };

export type MockApi = typeof api;
serve(api);
