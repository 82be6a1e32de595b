import { overlaps, type Span } from "@/lib/json/span";
import type { Mention } from "../language/literals";
import { fits } from "../schema/constraints";
import { boundOf, type Shape } from "../schema/shape";
import { flagOffers, optionOffers } from "./choices";
import { cueStrength, type Surroundings, surroundingsOf } from "./cues";
import { type Offer, offersFor, type Scene, UNMISTAKABLE } from "./offers";
import { passageFor } from "./passages";
import { type Slot, takesPassage } from "./slots";

/** The values found, by the shape of their slot. A slot that takes no list has one. */
export type Values = Map<Shape, unknown[]>;

interface Bid extends Offer {
  slot: Slot;
  score: number;
}

/** A word two places away, or one from the description alone, is too little to fill an optional slot. */
const CLEAR_CUE = 1;
const LIST_JOINT = /^(?:,? (?:and|or|vs\.?|versus|&)(?: (?:in|for|to|at|of))?|,) ?$/i;

/** Hands out the parts of a message to slots, each part once, the most evident pairing first. */
export class Assignment {
  private readonly taken: Span[] = [];
  private readonly winners: Bid[] = [];
  private readonly offers = new Map<Shape, Offer[]>();
  private readonly surroundings = new Map<Mention, Surroundings>();

  constructor(
    private readonly scene: Scene,
    private readonly toolTerms: Set<string>,
  ) {}

  /** Fills slots from what earlier calls have left. */
  fill(slots: Slot[]): Values {
    const values: Values = new Map();
    // The sort is stable, so equal bids pair slots and mentions in their own orders.
    for (const bid of slots.flatMap((slot) => this.bids(slot, slots)).sort((a, b) => b.score - a.score)) {
      if (values.has(bid.slot.shape) || !this.isFree(bid)) continue;
      const won = bid.slot.list ? this.listAround(bid, bid.slot).slice(0, boundOf(bid.slot.list, "maxItems")) : [bid];
      for (const offer of won) this.take(offer);
      values.set(
        bid.slot.shape,
        won.map(({ value }) => value),
      );
      this.takeLabel(bid);
      this.winners.push(bid);
    }
    const unfilled = slots.filter((slot) => takesPassage(slot) && !values.has(slot.shape));
    for (const slot of unfilled) this.fillWithPassage(slot, unfilled, values);
    return values;
  }

  /** For each single slot that was given a list, as in "Paris, Tokyo and Rome", the value for each call. */
  spread(): Values {
    const spread: Values = new Map();
    for (const bid of this.winners.filter(({ slot }) => !slot.list && slot.role !== "flag")) {
      const list = this.listAround(bid, bid.slot);
      for (const offer of list) this.take(offer);
      const values = bid.slot.role === "place" ? this.places(list) : list.map(({ value }) => value);
      if (list.length > 1 && values.every((value) => fits(bid.slot.shape, value))) spread.set(bid.slot.shape, values);
    }
    return spread;
  }

  /** Whether the message has names or phrases that no slot took. */
  get hasLeftovers(): boolean {
    return this.scene.mentions.some(
      (mention) => (mention.kind === "name" || mention.kind === "phrase") && this.isFree({ mention }),
    );
  }

  private bids(slot: Slot, all: Slot[]): Bid[] {
    const isFirstOfRole = all.find(({ role }) => role === slot.role) === slot;
    return this.offersTo(slot).flatMap((offer) => {
      const cue = this.cue(slot, offer.mention);
      const isEvident = offer.affinity >= UNMISTAKABLE && (isFirstOfRole || offer.mention.kind === "option");
      const isCued = cue >= CLEAR_CUE && (offer.affinity >= 2 || cue > 2);
      if (!slot.required && !isEvident && !isCued) return [];
      return [{ ...offer, slot, score: offer.affinity + cue + (slot.required ? 1 : 0) }];
    });
  }

  private cue(slot: Slot, mention: Mention): number {
    const { message } = this.scene;
    const surroundings = this.surroundings.get(mention) ?? surroundingsOf(mention, message);
    this.surroundings.set(mention, surroundings);
    const isRegion = slot.role === "region" && this.qualifies(mention);
    return cueStrength(slot, mention, surroundings) + (isRegion ? CLEAR_CUE : 0);
  }

  /** True of "France" in "Paris, France", and of nothing in "Paris, Rome and Oslo". */
  private qualifies({ start, end }: Mention): boolean {
    const { text } = this.scene.message;
    return text.slice(start - 2, start) === ", " && !/^(?:,| and| or) \p{Lu}/u.test(text.slice(end, end + 6));
  }

  private offersTo(slot: Slot): Offer[] {
    const offers = this.offers.get(slot.shape) ?? this.findOffers(slot);
    this.offers.set(slot.shape, offers);
    return offers;
  }

  private findOffers(slot: Slot): Offer[] {
    if (slot.role === "flag")
      return flagOffers(slot, this.scene.message).filter(({ value }) => fits(slot.shape, value));
    return slot.role === "option" ? optionOffers(slot, this.scene.message) : offersFor(slot, this.scene);
  }

  private isFree({ mention }: Pick<Offer, "mention">): boolean {
    return !this.taken.some((span) => overlaps(span, mention));
  }

  private take({ mention, also }: Offer): void {
    this.taken.push(mention, ...(also ? [also] : []));
  }

  /** The "cc" of "cc ann@example.com" is used up with its value. */
  private takeLabel({ slot, mention }: Bid): void {
    const [word] = this.scene.message.wordsBefore(mention, 1);
    if (word && slot.nameStems.includes(word.stem)) this.taken.push(word);
  }

  /** The offer with the free ones that commas and "and" join to it. */
  private listAround(centre: Offer, slot: Slot): Offer[] {
    const peers = this.offersTo(slot).filter(
      (offer) => offer.mention.kind === centre.mention.kind && this.isFree(offer),
    );
    const joins = (left: Offer, right: Offer): boolean =>
      LIST_JOINT.test(this.scene.message.between(left.mention, right.mention));
    const list = [centre];
    for (const peer of peers) if (joins(list.at(-1) ?? centre, peer)) list.push(peer);
    for (const peer of peers.toReversed()) if (joins(peer, list[0] ?? centre)) list.unshift(peer);
    return list;
  }

  /** A comma lists places in "Paris, Rome and Oslo", but qualifies one in "Paris, France" and "Austin, TX". */
  private places(list: Offer[]): string[] {
    const { message } = this.scene;
    const joints = list.map((offer, index) =>
      message.between(list[index - 1]?.mention ?? offer.mention, offer.mention).trim(),
    );
    const commasQualify = joints.at(-1) === "," && (list.length === 2 || joints.some((joint) => joint.length > 1));
    const places: string[] = [];
    for (const [index, { value }] of list.entries()) {
      const qualifies = joints[index] === "," && (commasQualify || /^[A-Z]{2}$/.test(String(value)));
      places.push(qualifies ? `${places.pop()}, ${value}` : String(value));
    }
    return places;
  }

  private fillWithPassage(slot: Slot, unfilled: Slot[], values: Values): void {
    const { message } = this.scene;
    const rivals = unfilled.filter((rival) => rival !== slot);
    const passage = passageFor(slot, rivals, message, this.taken, this.toolTerms);
    const text = passage && message.text.slice(passage.start, passage.end).slice(0, boundOf(slot.shape, "maxLength"));
    if (!passage || !fits(slot.shape, text)) return;
    this.taken.push(passage);
    values.set(slot.shape, [text]);
  }
}
