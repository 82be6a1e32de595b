import type { LoopPlan } from "../loop/plan";
import { hasFractionalStep, schemaObjects } from "../loop/schema-objects";
import type { PythonWriter } from "../syntax/python-writer";

const PLAIN = `def validate(args, schema):
    try:
        # With an empty registry, no $ref is fetched from the network.
        jsonschema.validate(args, schema, registry=Registry())
    except jsonschema.ValidationError as error:
        raise ValueError(f"Invalid arguments at {error.json_path}: {error.message}.") from error
    return args`;

const CHECK_PATTERN = `def check_pattern(validator, pattern, value, schema):
    """Patterns are written for JavaScript, and Python cannot read them all."""
    try:
        if isinstance(value, str) and not re.search(pattern, value):
            yield jsonschema.ValidationError(f"{value!r} does not match {pattern!r}")
    except re.error as error:
        print(f"The pattern {pattern} is not checked: {error}.", file=sys.stderr)`;

const CHECK_MULTIPLE = `def check_multiple(validator, step, value, schema):
    """As floats, 19.99 is no multiple of 0.01."""
    if validator.is_type(value, "number") and fractions.Fraction(str(value)) % fractions.Fraction(str(step)):
        yield jsonschema.ValidationError(f"{value} is not a multiple of {step}")`;

const extendedBy = (keywords: string): string => `def validate(args, schema):
    keywords = ${keywords}
    Validator = jsonschema.validators.extend(jsonschema.validators.validator_for(schema), keywords)
    # With an empty registry, no $ref is fetched from the network.
    error = jsonschema.exceptions.best_match(Validator(schema, registry=Registry()).iter_errors(args))
    if error:
        raise ValueError(f"Invalid arguments at {error.json_path}: {error.message}.")
    return args`;

/** The definitions that give `validate`, which accepts what the page accepts. */
export function validation(code: PythonWriter, plan: LoopPlan): string[] {
  const schemas = schemaObjects(plan);
  const checks: string[] = [];
  const keywords: string[] = [];
  if (schemas.some(({ pattern }) => typeof pattern === "string")) {
    code.needs.add("regex");
    checks.push(CHECK_PATTERN);
    keywords.push('"pattern": check_pattern');
  }
  if (schemas.some(hasFractionalStep)) {
    code.needs.add("fraction");
    checks.push(CHECK_MULTIPLE);
    keywords.push('"multipleOf": check_multiple');
  }
  return checks.length === 0 ? [PLAIN] : [...checks, extendedBy(`{${keywords.join(", ")}}`)];
}
