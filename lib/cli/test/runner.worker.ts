import { evaluateMock, prepareFor } from "@/lib/loop/mocks/evaluate";
import { runCheck } from "@/lib/rules/checks";
import { answerTasks } from "../thread";

const api = { runCheck, prepareFor, evaluateMock };

export type WorkerApi = typeof api;

answerTasks(api);
