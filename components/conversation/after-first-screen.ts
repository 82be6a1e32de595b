// These load together, so that the turns are ready by the time that Send is pressed.
export { ProblemList } from "./problem-list";
export { TurnList } from "./turn-list";
