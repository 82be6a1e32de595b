import { resolve } from "node:path";

/** A path in the folder of public data sets, which is not part of the repository. See docs/testing.md. */
export function corpusPath(...segments: string[]): string {
  return resolve(process.env.TOOLFIDDLE_CORPUS ?? "../shared", ...segments);
}
