import type { Budget } from "./budget";
import { isNone, isText, typeName, type Value } from "./values";

/** What a filter or a method was called with. */
export class Arguments {
  constructor(
    readonly positional: Value[],
    readonly named: Map<string, Value>,
    readonly budget: Budget,
  ) {}

  /** `None` counts as not given. */
  get(position: number, name = ""): Value | undefined {
    const given = this.positional[position] ?? this.named.get(name);
    return given && !isNone(given) ? given : undefined;
  }

  string(position: number, name?: string): string | undefined {
    const given = this.get(position, name);
    if (given && !isText(given)) throw new Error(`it passes ${typeName(given)} where a string is expected`);
    return given?.value as string | undefined;
  }

  from(position: number): Arguments {
    return new Arguments(this.positional.slice(position), this.named, this.budget);
  }
}
