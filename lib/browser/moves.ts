// What moves the loop, in one chunk that the first screen does without.

export { answerAsChosen } from "@/lib/loop/answer";
export { callModel } from "@/lib/loop/call-model";
export { run, send, step } from "@/lib/loop/drive";
