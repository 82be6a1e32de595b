import { expose } from "comlink";
import { evaluateMock, prepareFor } from "@/lib/loop/mocks/evaluate";

const api = { prepareFor, evaluateMock };

export type MockApi = typeof api;
expose(api);
