import { TOO_DEEP } from "@/lib/json/depth";
import type { JsonEdit } from "@/lib/json/edit-types";
import { type JsonPath, parseStrict } from "@/lib/json/source";
import { UnreadablePaste } from "../text/paste";
import type { FoundRequest, Place } from "./found";
import { Pasted } from "./pasted";

/** JSON put together from a paste. A `Pasted` in it is copied as it stands. */
export type Draft = Pasted | Derived | string | number | boolean | null | undefined | Draft[] | DraftObject;

export interface DraftObject {
  [key: string]: Draft;
}

/** A value that was made from a pasted one. */
export class Derived {
  constructor(
    readonly origin: Pasted,
    readonly value: Draft,
    /** The origin is the same object in another spelling, so a new member can be added to it. */
    readonly takesMembers = false,
  ) {}
}

export function writeDraft(draft: Draft): string {
  if (draft instanceof Pasted) return draft.source.compact;
  if (draft instanceof Derived) return writeDraft(draft.value);
  if (Array.isArray(draft)) return `[${draft.map(writeDraft).join(",")}]`;
  if (typeof draft !== "object" || draft === null) return JSON.stringify(draft ?? null);
  const members = Object.entries(draft).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${writeDraft(member)}`).join(",")}}`;
}

/** The body that a draft spells, with the way back from each part of it. `whole` is the place of what has no origin. */
export function bodyOf(draft: Draft, whole: () => Place): Pick<FoundRequest, "body" | "placeOf" | "edited"> {
  const body = draft instanceof Pasted ? draft.source : parseStrict(writeDraft(draft)).source;
  if (!body) throw new UnreadablePaste(`${TOO_DEEP}.`);
  return {
    body,
    placeOf: (path) => {
      const { reached, rest, origin } = follow(draft, path);
      // Arguments that were pasted as an object are a string in the draft, and the path goes on inside them.
      const goesOn = reached instanceof Pasted || typeof reached === "string";
      return (origin?.nearest(goesOn ? rest : []) ?? firstOrigin(reached))?.place ?? whole();
    },
    edited: (edits) => {
      const rebased = edits.map((edit) => rebase(draft, edit));
      const paste = rebased[0]?.paste;
      if (rebased.some((one) => one?.paste !== paste)) return undefined;
      return paste?.edited(rebased.flatMap((one) => (one ? [one.edit] : [])));
    },
  };
}

interface Followed {
  reached: Draft;
  /** The steps that were not taken. */
  rest: JsonPath;
  /** The last that was passed. */
  origin?: Pasted;
  /** Set if the value that was reached was itself made from the origin. */
  derived?: Derived;
}

function follow(draft: Draft, path: JsonPath, origin?: Pasted, derived?: Derived): Followed {
  if (draft instanceof Pasted) return { reached: draft, rest: path, origin: draft };
  if (draft instanceof Derived) return follow(draft.value, path, draft.origin, draft);
  const [step, ...rest] = path;
  const hasStep = step !== undefined && typeof draft === "object" && draft !== null && Object.hasOwn(draft, step);
  const next = hasStep ? (draft as DraftObject)[step] : undefined;
  return next === undefined ? { reached: draft, rest: path, origin, derived } : follow(next, rest, origin);
}

function firstOrigin(draft: Draft): Pasted | undefined {
  const first = Array.isArray(draft) ? draft[0] : undefined;
  return first === undefined ? undefined : follow(first, []).origin;
}

function rebase(draft: Draft, edit: JsonEdit): ReturnType<Pasted["rebase"]> {
  if (edit.op === "insert") return rebaseInsert(draft, edit);
  const { reached, rest, derived } = follow(draft, edit.path);
  if (reached instanceof Pasted) return reached.rebase(edit, rest);
  const addsMember = edit.op === "set" && rest.length === 1 && derived?.takesMembers;
  return addsMember ? derived.origin.rebase(edit, rest) : undefined;
}

/** In a list that was gathered from several places, a new item goes beside its neighbour. */
function rebaseInsert(draft: Draft, edit: JsonEdit): ReturnType<Pasted["rebase"]> {
  const position = Number(edit.path.at(-1));
  const { reached, rest } = follow(draft, edit.path.slice(0, -1));
  if (reached instanceof Pasted) return reached.rebase(edit, [...rest, ...edit.path.slice(-1)]);
  const neighbour = Array.isArray(reached) ? reached[Math.max(position - 1, 0)] : undefined;
  const ownPosition = neighbour instanceof Pasted ? neighbour.path.at(-1) : undefined;
  if (!(neighbour instanceof Pasted) || typeof ownPosition !== "number" || !neighbour.layer.paste) return undefined;
  const path = [...neighbour.path.slice(0, -1), position === 0 ? ownPosition : ownPosition + 1];
  return { paste: neighbour.layer.paste, edit: { ...edit, path } };
}
