import type { ReviewApi } from "./review.worker";
import { StoppableWorker } from "./stoppable";

export const reviewer = new StoppableWorker<ReviewApi>(
  () => new Worker(new URL("./review.worker.ts", import.meta.url), { type: "module" }),
);
