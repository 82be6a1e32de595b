import type { JsonEdit } from "@/lib/json/edit-types";
import { pointerOf } from "@/lib/json/pointer";
import { type JsonPath, type JsonSource, parseStrict } from "@/lib/json/source";
import type { Paste } from "../text/paste";
import type { Found, Place } from "./found";

/** The paste itself, or the data in one of its strings. */
export interface Layer {
  paste?: Paste;
  placeOf(path: JsonPath): Place;
  /** Shared by all layers of a paste, and added to as strings are opened. */
  cuts: Found["cuts"];
  /** The path of the string that holds it. */
  prefix: JsonPath;
}

export function layerOf(paste: Paste, prefix: JsonPath, cuts: Found["cuts"]): Layer {
  for (const { span, path, message } of paste.cuts)
    cuts.push({ span, message, pointer: pointerOf([...prefix, ...path]) });
  const placeOf = (path: JsonPath): Place => ({ pointer: pointerOf([...prefix, ...path]), span: paste.spanOf(path) });
  return { paste, placeOf, cuts, prefix };
}

/** A value that knows where it stands in the pasted text. */
export class Pasted {
  private opened: { layer: Layer | undefined } | undefined;
  private byKey: Map<string, Pasted> | undefined;
  private listed: Pasted[] | undefined;

  constructor(
    readonly source: JsonSource,
    readonly layer: Layer,
    readonly path: JsonPath = [],
  ) {}

  /** For JSON that the paste spells in some other way. Everything in it has the one place, and cannot be edited. */
  static standIn(json: string, place: () => Place): Pasted | undefined {
    const { source } = parseStrict(json);
    return source && new Pasted(source, { placeOf: place, cuts: [], prefix: [] });
  }

  get type(): JsonSource["type"] {
    return this.source.type;
  }

  get place(): Place {
    return this.layer.placeOf(this.path);
  }

  get className(): string | undefined {
    return this.layer.paste?.classOf(this.path);
  }

  /** A string's content, or any other value as JSON. */
  get text(): string {
    return this.source.string ?? this.source.compact;
  }

  get items(): Pasted[] {
    this.listed ??= this.source.items.map((item, position) => this.child(item, position));
    return this.listed;
  }

  get members(): Map<string, Pasted> {
    this.byKey ??= new Map(this.source.members.map(([key, member]) => [key, this.child(member, key)]));
    return this.byKey;
  }

  /** What a string holds, if that is data or a stream. */
  get inner(): Layer | undefined {
    if (!this.opened) {
      const { paste, prefix, cuts } = this.layer;
      const inner = this.type === "string" ? paste?.inner(this.path) : undefined;
      this.opened = { layer: inner && layerOf(inner, [...prefix, ...this.path], cuts) };
    }
    return this.opened.layer;
  }

  /** The data in a string, or else the value itself. */
  get data(): Pasted {
    const { inner } = this;
    if (inner?.paste?.root) return new Pasted(inner.paste.root, inner);
    const isUnopened = this.type === "string" && !this.layer.paste;
    return (isUnopened && Pasted.standIn(this.text, () => this.place)) || this;
  }

  /** The first of these fields that has a value. SDK objects print every unset field as null. */
  field(...names: string[]): Pasted | undefined {
    for (const name of names) {
      const member = this.members.get(name);
      if (member && member.type !== "null") return member;
    }
    return undefined;
  }

  string(...names: string[]): string | undefined {
    return this.field(...names)?.source.string;
  }

  list(...names: string[]): Pasted[] {
    return this.field(...names)?.items ?? [];
  }

  isTrue(...names: string[]): boolean {
    return this.field(...names)?.source.text === "true";
  }

  /** The value at `path`, through strings that hold JSON, or the nearest one that exists. */
  nearest(path: JsonPath): Pasted {
    let reached: Pasted = this;
    for (const step of path) {
      const { data } = reached;
      const next = data.type === "array" ? data.items[Number(step)] : data.members.get(String(step));
      if (!next) break;
      reached = next;
    }
    return reached;
  }

  /** An edit whose path starts at this value, as an edit of its layer. */
  rebase(edit: JsonEdit, path: JsonPath): { paste: Paste; edit: JsonEdit } | undefined {
    const { paste } = this.layer;
    return paste && { paste, edit: { ...edit, path: [...this.path, ...path] } };
  }

  private child(source: JsonSource, step: string | number): Pasted {
    return new Pasted(source, this.layer, [...this.path, step]);
  }
}
