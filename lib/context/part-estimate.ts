import { signatureOf } from "@/lib/wire/gemini/read-message";
import {
  field,
  isContentPart,
  itemsOf,
  type MessagePart,
  plainPart,
  type ResultPart,
  stringIn,
} from "@/lib/wire/transcript/message";
import type { Family } from "./families";
import { sumOf } from "./split";
import { countText } from "./tokenizer";

/** What a request holds that its text does not tell the size of. */
export type Unknown = "images" | "files" | "sealed-reasoning" | "provider-tools" | "server-state";

/** Providers charge by pixels, each in its own way, and this is about right for a megapixel. */
export const IMAGE_TOKENS = 1000;
/** Encrypted reasoning is read again by the model, and its length follows that of the thoughts. */
const SEALED_CHARACTERS_PER_TOKEN = 7;
const FILE_TYPE = /file|document|audio|video|inline_?data/i;

/** Estimates the parts of one request, and keeps note of what it could only guess at. */
export class PartEstimator {
  readonly unknowns = new Set<Unknown>();

  constructor(readonly family: Family) {}

  text(text: string): number {
    return Math.round(this.family.scale * countText(text));
  }

  content(part: MessagePart): number {
    switch (part.kind) {
      case "text":
        return this.text(part.text);
      case "call":
        return this.family.perCall + this.text(part.name) + this.text(part.argumentsText);
      case "result":
        return this.result(part);
      case "image":
        return this.images(1);
      case "other":
        return this.other(part);
      case "reasoning":
        return 0;
    }
  }

  /** Gemini seals its reasoning on a call or a text, and the other formats in a part of its own. */
  reasoning(part: MessagePart): number {
    const state = signatureOf(part)?.source.string ?? stringIn(part, "encrypted_content");
    if (state !== undefined) return this.sealed(state);
    if (part.kind !== "reasoning") return 0;
    return part.text ? this.text(part.text) : this.sealed(stringIn(part, "signature", "data") ?? "");
  }

  private sealed(state: string): number {
    if (state) this.unknowns.add("sealed-reasoning");
    return Math.round(state.length / SEALED_CHARACTERS_PER_TOKEN);
  }

  private images(count: number): number {
    if (count > 0) this.unknowns.add("images");
    return count * IMAGE_TOKENS;
  }

  private result(part: ResultPart): number {
    // A result's `text` spells out any file in it, so a list of parts is counted one by one.
    const parts = itemsOf(field(part, "content", "output"));
    if (parts.length > 0 && parts.every(isContentPart)) return sumOf(parts.map((one) => this.content(plainPart(one))));
    return this.text(part.text) + this.images(part.images?.length ?? 0);
  }

  private other(part: MessagePart & { kind: "other" }): number {
    if (/^(input_)?image/.test(part.type)) return this.images(1);
    const isPlainDocument = stringIn(field(part, "source"), "type") === "text";
    if (part.type === "item_reference") this.unknowns.add("server-state");
    else if (FILE_TYPE.test(part.type) && !isPlainDocument) this.unknowns.add("files");
    else return this.text(withoutBlobs(part.source.compact));
    return 0;
  }
}

/** Items of providers' own tools carry screenshots and encrypted state, which the model does not read as text. */
function withoutBlobs(json: string): string {
  return json.replace(/[\w+/=-]+/g, (run) => (run.length > 200 ? "" : run));
}
