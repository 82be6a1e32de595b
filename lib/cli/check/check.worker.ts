import { answerTasks } from "../thread";
import { checkText } from "./check-text";

const api = { checkText };

export type CheckApi = typeof api;

answerTasks(api);
