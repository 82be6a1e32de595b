import { stemSet } from "./words";

/** Words that stand for or point to one another. The first word of a line names the concept. */
const GROUPS = `
  create add make open insert register schedule book reserve
  delete remove cancel erase drop clear destroy
  update change edit modify rename set
  send post notify tell forward
  search find look lookup query google browse
  read open view show display load
  write save store
  run execute evaluate exec
  command shell terminal bash
  list enumerate
  convert conversion exchange
  translate translation
  summarize summarise summary
  math calculate compute arithmetic sum multiply divide subtract
  plus add sum addition
  minus subtract difference
  multiply multiplication product
  divide division quotient
  average mean
  weather forecast temperature rain raining snow sunny windy humid umbrella hot cold warm
  time clock timezone
  email mail inbox
  message sms text
  event meeting appointment calendar
  reminder remind
  task todo
  file document
  folder directory dir
  docs documentation manual guide faq knowledge kb wiki
  web internet online
  url link website webpage page
  database sql db table
  order purchase buy
  shipment shipping delivery package parcel
  price cost worth quote dollar
  stock share ticker
  currency usd eur gbp jpy dollar euro yen
  usd dollar
  eur euro
  jpy yen
  user customer account profile member
  people person guest attendee passenger party seat
  issue ticket bug
  flight fly plane
  hotel accommodation
  restaurant dinner eat
  directions route navigate
  distance far
  image picture photo draw
  music song playlist
  movie film
  news headline
  light lamp
  limit results count max
  percent percentage rate
  duration minute hour second
  celsius centigrade metric c
  fahrenheit imperial f
  ascending asc
  descending desc
  high urgent`;

const CONCEPTS = new Map<string, string[]>();
for (const line of GROUPS.trim().split("\n")) {
  const concept = `~${line.trim().split(" ")[0]}`;
  for (const stem of stemSet(line)) CONCEPTS.set(stem, [...(CONCEPTS.get(stem) ?? []), concept]);
}

/** A concept is written with a leading "~", so that it can share a set with stems. */
export const conceptsOf = (stem: string): string[] => CONCEPTS.get(stem) ?? [];

export function withConcepts(stems: Iterable<string>): Set<string> {
  return new Set([...stems].flatMap((stem) => [stem, ...conceptsOf(stem)]));
}

/** Whether a set made by `withConcepts` holds this stem or a synonym of it. */
export function covers(terms: Set<string>, stem: string): boolean {
  return terms.has(stem) || conceptsOf(stem).some((concept) => terms.has(concept));
}

/** Words so common in tool names and requests that they cannot pick a tool by themselves. */
const GENERIC = stemSet(`
  get fetch retrieve return find look lookup search show list give tell check see take make turn try help provide
  calculate compute determine run current latest info information data detail value result tool function api`);

export const isGeneric = (stem: string): boolean => GENERIC.has(stem);
