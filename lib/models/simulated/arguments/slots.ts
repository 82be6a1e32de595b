import { asString } from "@/lib/json/value";
import { withConcepts } from "../language/synonyms";
import { stemSet, stemsOf, termsOf } from "../language/words";
import { formatOf, isNumeric } from "../schema/constraints";
import { allowsNull, type Shape } from "../schema/shape";

const ROLE_WORDS = {
  email: "email mail cc bcc",
  url: "url uri link website href endpoint",
  path: "path file filename filepath directory dir folder",
  id: "id uuid sku number key zip zipcode phone isbn ip",
  date: "date day birthday checkin checkout",
  moment: "time datetime timestamp when due deadline start end at since until",
  currency: "currency",
  region: "country state province region",
  place: "city location place address destination origin town venue timezone zone airport",
  person: "recipient attendee participant assignee author artist owner user username customer contact person guest to",
  expression: "expression formula equation",
  code: "sql code command script statement cmd",
  query: "query q search keyword term question topic prompt",
  title: "title subject summary task headline",
  body: "body message text content note comment description reason",
};

/** What kind of thing a parameter holds, as far as its schema tells. */
export type Role = keyof typeof ROLE_WORDS | "time" | "number" | "flag" | "option" | "other";

const ROLE_STEMS = Object.entries(ROLE_WORDS).map(([role, words]) => [role as Role, stemSet(words)] as const);
const FORMAT_ROLES = new Map<string, Role>([
  ["email", "email"],
  ["uri", "url"],
  ["uuid", "id"],
  ["date", "date"],
  ["time", "time"],
  ["date-time", "moment"],
]);
/** Where a name misleads: a "query" may be SQL, and "to" an address. */
const DESCRIBED_ROLES: [RegExp, Role][] = [
  [/\bsql\b/i, "code"],
  [/\be-?mail address/i, "email"],
  [/\bdate (?:and|&) time\b|\bdate-?time\b|dd[T ]hh/i, "moment"],
  [/\byyyy-mm-dd\b/i, "date"],
  [/\bhh:mm\b/i, "time"],
];

/** A place in the arguments that takes one scalar, or a list of them. */
export interface Slot {
  shape: Shape;
  /** The array, if the slot takes a list. */
  list?: Shape;
  role: Role;
  required: boolean;
  description: string;
  /** The stems of its name, small words such as "to" included. */
  nameStems: string[];
  nameTerms: Set<string>;
  /** The stems of its name and of the objects that hold it. */
  pathStems: string[];
  /** From its description and its path. */
  contextTerms: Set<string>;
}

interface Position {
  names: string[];
  required: boolean;
  list?: Shape;
}

/** In the order of the schema. */
export function slotsOf(shape: Shape, position: Position = { names: [], required: true }): Slot[] {
  if (shape.item) return slotsOf(shape.item, { ...position, list: shape });
  if (shape.type !== "object" && shape.type !== "array") return [slotFor(shape, position)];
  const slots = shape.members.flatMap(({ name, required, shape: member }) => {
    const isNeeded = position.required && required && !allowsNull(member);
    return slotsOf(member, { names: name ? [name, ...position.names] : position.names, required: isNeeded });
  });
  // Beside a "date", a "time" is only the time of day.
  const hasDate = slots.some(({ role }) => role === "date");
  const isTimeOfDay = (slot: Slot): boolean => slot.role === "moment" && formatOf(slot.shape) === "";
  return slots.map((slot) => (hasDate && isTimeOfDay(slot) ? { ...slot, role: "time" } : slot));
}

function slotFor(shape: Shape, { names: [name = "", ...parents], required, list }: Position): Slot {
  const description = asString(shape.keywords.description ?? list?.keywords.description) ?? "";
  const nameStems = stemsOf(name);
  const pathStems = [...nameStems, ...parents.flatMap(stemsOf)];
  const contextTerms = new Set([...termsOf(description), ...pathStems]);
  const role = roleOf(shape, nameStems, description);
  return {
    shape,
    list,
    role,
    required,
    description,
    nameStems,
    nameTerms: withConcepts(nameStems),
    pathStems,
    contextTerms,
  };
}

function roleOf(shape: Shape, nameStems: string[], description: string): Role {
  if (shape.type === "boolean") return "flag";
  if (shape.options?.some((option) => typeof option === "string")) return "option";
  if (isNumeric(shape) || shape.options) return "number";
  const described = DESCRIBED_ROLES.find(([sign]) => sign.test(description))?.[1];
  const stated = FORMAT_ROLES.get(formatOf(shape)) ?? described;
  // The last word of a name says most: "file_id" is an id, and "start_date" a date.
  const [last = "", ...earlier] = nameStems.toReversed();
  const isQualifier = /^(?:nam|cod|address|string|str|list)$/.test(last) && earlier.length > 0;
  const head = isQualifier ? earlier[0] : last;
  return stated ?? ROLE_STEMS.find(([, stems]) => stems.has(head ?? ""))?.[0] ?? "other";
}

/** Roles that take a stretch of the user's own words. */
export const takesPassage = ({ role, list }: Slot): boolean =>
  !list && /^(?:query|title|body|code|expression)$/.test(role);
