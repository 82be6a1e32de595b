import { type JsonSource, parseStrict } from "@/lib/json/source";
import { tryParse } from "@/lib/json/value";
import { coerce, type Mismatch } from "./coerce";
import { Shape } from "./shape";
import { type Validated, validate } from "./validate";
import { type Visit, walk } from "./walk";

/** How a value fares under both policies. */
export interface Assessment {
  fitsAsWritten: boolean;
  mismatches: Mismatch[];
  visits: Visit[];
  /** The text after coercion, which `convertedVisits` and `remaining` are about. */
  converted: string;
  convertedVisits: Visit[];
  remaining: Validated;
}

/** `source` is the parsed `text`. */
export function assess(schemaText: string, text: string, source: JsonSource): Assessment | { schemaProblem: string } {
  const strict = validate(schemaText, source);
  if ("schemaProblem" in strict) return strict;
  const shape = Shape.of(tryParse(schemaText));
  const visits = walk({ value: source, shape });
  const fitsAsWritten = strict.violations.length === 0;
  const unchanged = {
    fitsAsWritten,
    mismatches: [],
    visits,
    converted: text,
    convertedVisits: visits,
    remaining: strict,
  };
  if (fitsAsWritten) return unchanged;

  const { mismatches, text: converted } = coerce(visits, text, strict.isRefused);
  // What a string held can be nested past the limit once it is in place.
  const value = mismatches.length > 0 ? parseStrict(converted).source : undefined;
  if (!value) return unchanged;
  const remaining = validate(schemaText, value);
  if ("schemaProblem" in remaining) return remaining;
  return { fitsAsWritten, mismatches, visits, converted, convertedVisits: walk({ value, shape }), remaining };
}
