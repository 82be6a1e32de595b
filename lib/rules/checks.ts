import { checkCall } from "./check-call";

/** The checks that run users' patterns, or may take long. A `Runner` runs them where they can be stopped. */
export const CHECKS = { call: checkCall };

export type CheckName = keyof typeof CHECKS;
export type Subject<Name extends CheckName> = Parameters<(typeof CHECKS)[Name]>[0];
export type Checked<Name extends CheckName> = ReturnType<(typeof CHECKS)[Name]>;

export function runCheck<Name extends CheckName>(name: Name, subject: Subject<Name>): Checked<Name> {
  return (CHECKS[name] as (subject: Subject<Name>) => Checked<Name>)(subject);
}
