import { dictionary, type JsonObject } from "@/lib/json/value";
import { writeJson } from "@/lib/json/write";
import type { OfferedTool } from "@/lib/wire/request-view";
import type { Message } from "../language/message";
import { withConcepts } from "../language/synonyms";
import { termsOf } from "../language/words";
import { fits } from "../schema/constraints";
import { placeholderFor } from "../schema/placeholder";
import { allowsNull, boundOf, type Member, type Shape, shapeOf } from "../schema/shape";
import { Assignment, type Values } from "./assignment";
import { slotsOf } from "./slots";

export const MAX_CALLS = 20;
const MAX_ITEMS = 100;
const MAX_PLACEHOLDERS = 5000;

/** What the conversation so far can add to a message. */
export interface Context {
  today: Date;
  /** Values of earlier calls and results, by name, for required parameters that the message leaves out. */
  known: Map<string, unknown>;
  /** The arguments that a follow-up keeps unless it changes them. */
  kept?: JsonObject;
}

/** The arguments of one call, and where each top-level one came from. */
export interface Filled {
  argumentsText: string;
  given: string[];
  remembered: string[];
  guessed: string[];
  /** The message says more than the arguments hold. */
  hasLeftovers: boolean;
}

/** One set of arguments, or several if the message lists values for a parameter that takes one. */
export function fillArguments(tool: OfferedTool, message: Message, context: Context): Filled[] {
  const shape = shapeOf(tool.schema, new Set(message.words.map(({ stem }) => stem)));
  const slots = slotsOf(shape);
  const toolTerms = withConcepts(termsOf(tool.name));
  const optionTerms = slots
    .flatMap((slot) => slot.shape.options ?? [])
    .flatMap((option) => (typeof option === "string" ? termsOf(option) : []));
  const vocabulary = new Set([...toolTerms, ...slots.flatMap(({ pathStems }) => pathStems), ...optionTerms]);
  const assignment = new Assignment(
    { message, mentions: message.mentions(vocabulary), today: context.today },
    toolTerms,
  );

  const values = assignment.fill(slots);
  const laterItems = new Map(objectLists(shape).map((list) => [list, moreItems(list, assignment)]));
  const spread = [...assignment.spread()];
  const count = Math.min(MAX_CALLS, Math.max(1, ...spread.map(([, list]) => list.length)));
  return Array.from({ length: count }, (_, index) => {
    const own = spread.map(([slot, list]): [Shape, unknown[]] => [slot, [list[index] ?? list[0]]]);
    const call = new Builder(laterItems).call(shape, new Map([...values, ...own]), context);
    return { ...call, hasLeftovers: assignment.hasLeftovers };
  });
}

/** What a required parameter gets when nothing gives it a value. */
export const completionFor = (shape: Shape): unknown => new Builder(new Map()).value(shape, new Map(), 0);

function objectLists(shape: Shape): Shape[] {
  return shape.item?.type === "object" ? [shape] : shape.members.flatMap((member) => objectLists(member.shape));
}

/** "2 pizzas and 3 salads": the first item was filled with the other slots, and the rest come from what is left. */
function moreItems(list: Shape, assignment: Assignment): Values[] {
  const slots = slotsOf(list);
  const items: Values[] = [];
  while (items.length + 1 < Math.min(MAX_ITEMS, boundOf(list, "maxItems") ?? MAX_ITEMS)) {
    const values = assignment.fill(slots);
    if (values.size === 0 || slots.some((slot) => slot.required && !values.has(slot.shape))) break;
    items.push(values);
  }
  return items;
}

/** Puts found values into the schema's structure, and completes what is required. */
class Builder {
  private placeholders = 0;

  constructor(private readonly laterItems: Map<Shape, Values[]>) {}

  call(shape: Shape, values: Values, { known, kept }: Context): Omit<Filled, "hasLeftovers"> {
    const sources: Record<"given" | "remembered" | "guessed", string[]> = { given: [], remembered: [], guessed: [] };
    const object = dictionary();
    for (const member of shape.members) {
      const { name } = member;
      const earlier = kept && Object.hasOwn(kept, name) ? kept[name] : recalled(member, known);
      const isGiven = hasValue(member.shape, values);
      if (!isGiven && earlier !== undefined) {
        object[name] = earlier;
        sources.remembered.push(name);
      } else if (isGiven || member.required) {
        const before = this.placeholders;
        object[name] = this.value(member.shape, values, 0);
        if (isGiven) sources.given.push(name);
        if (this.placeholders > before) sources.guessed.push(name);
      }
    }
    return { ...sources, argumentsText: writeJson(object) };
  }

  value(shape: Shape, values: Values, variant: number): unknown {
    if (!hasValue(shape, values)) {
      if (shape.options?.length === 1) return shape.options[0];
      if ((shape.keywords.default ?? null) !== null && variant === 0) return shape.keywords.default;
      if (allowsNull(shape)) return null;
      if (shape.options) return this.placeholder(shape, variant);
    }
    if (shape.item) return this.items(shape, shape.item, values);
    if (shape.type === "array") return shape.members.map((member) => this.value(member.shape, values, variant));
    if (shape.type === "object") return this.object(shape, values, variant);
    return values.get(shape)?.[0] ?? this.placeholder(shape, variant);
  }

  private object(shape: Shape, values: Values, variant: number): JsonObject {
    const object = dictionary();
    for (const { name, required, shape: member } of shape.members) {
      if (required || hasValue(member, values)) object[name] = this.value(member, values, variant);
    }
    return object;
  }

  private items(list: Shape, item: Shape, values: Values): unknown[] {
    const sources = hasValue(item, values) ? [values, ...(this.laterItems.get(list) ?? [])] : [];
    const found = values.get(item) ?? sources.map((source) => this.value(item, source, 0));
    const isUnique = list.keywords.uniqueItems === true;
    const items = isUnique ? [...new Map(found.map((value) => [writeJson(value), value])).values()] : [...found];
    const wanted = Math.min(boundOf(list, "minItems") ?? 0, MAX_ITEMS);
    if (items.length === 0) this.placeholders++;
    for (let variant = 0; items.length < wanted && this.placeholders++ < MAX_PLACEHOLDERS; variant++) {
      const extra = this.value(item, new Map(), variant);
      if (!isUnique || variant > MAX_ITEMS || !items.includes(extra)) items.push(extra);
    }
    return items;
  }

  private placeholder(shape: Shape, variant: number): unknown {
    this.placeholders++;
    return placeholderFor(shape, variant);
  }
}

function hasValue(shape: Shape, values: Values): boolean {
  if (shape.item) return hasValue(shape.item, values);
  return values.has(shape) || shape.members.some((member) => hasValue(member.shape, values));
}

function recalled({ name, required, shape }: Member, known: Map<string, unknown>): unknown {
  const value = known.get(name);
  return required && !allowsNull(shape) && fits(shape, value) ? value : undefined;
}
