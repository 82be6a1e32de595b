import { Checker } from "./checker";

/** For what is checked while a tool is edited. It has its own worker, so that a slow check holds up no call. */
export const toolChecker = new Checker();
