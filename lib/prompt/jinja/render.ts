import { Environment } from "@huggingface/jinja";
import { Budget, TemplateStopped } from "./budget";
import { globalValues, TemplateRefusal } from "./globals";
import { TracingInterpreter } from "./interpreter";
import type { Node, Scope } from "./library";
import { parseJinja } from "./parse";
import type { Text, Value } from "./values";

const LONGEST_REASON = 500;

interface Rendering {
  variables: Record<string, Value>;
  /** The size of what the variables came from, which the limits grow with. */
  inputLength: number;
  now: Date;
}

/** Renders as transformers sets Jinja up. It throws with a message for the user. */
export function renderJinja(source: string, { variables, inputLength, now }: Rendering): Text {
  const body = parse(source);
  const budget = new Budget(inputLength);
  const scope = new Environment() as unknown as Scope;
  for (const [name, value] of Object.entries({ ...globalValues(now, budget), ...variables })) {
    scope.variables.set(name, value);
  }
  try {
    return new TracingInterpreter(budget).evaluateBlock(body, scope);
  } catch (error) {
    throw new Error(explain(error as Error), { cause: error });
  }
}

function parse(source: string): Node[] {
  try {
    return parseJinja(source);
  } catch (error) {
    // The parser reads past its last token when something is left open.
    const reason =
      error instanceof TypeError ? "a tag or a block is not closed" : reasonOf(error as Error).replace(/\.$/, "");
    throw new Error(`The template cannot be read as Jinja: ${reason}.`, { cause: error });
  }
}

function explain(error: Error): string {
  if (error instanceof TemplateRefusal) return `The template refuses this conversation: “${reasonOf(error)}”`;
  if (error instanceof TemplateStopped) return `The template was stopped: ${error.message}.`;
  if (/call stack|recursion/i.test(error.message)) return "The template was stopped: it calls itself without end.";
  if (error instanceof RangeError) return "The template was stopped: it makes a value too large to hold.";
  return `The template fails on this request: ${reasonOf(error)}.`;
}

const reasonOf = ({ message }: Error): string => message.slice(0, LONGEST_REASON);
