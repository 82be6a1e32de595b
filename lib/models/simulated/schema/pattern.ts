/**
 * A user's regex is never run, because it could take for ever. It is read into a few plain sequences of character
 * classes instead, which can be sampled and matched in bounded time. Lookaround and back-references are ignored.
 */
export interface Pattern {
  sequences: Run[][];
  anchoredAtStart: boolean;
  anchoredAtEnd: boolean;
}

interface Run {
  /** Pairs of first and last characters. */
  ranges: string[];
  negated: boolean;
  min: number;
  max: number;
}

type CharacterClass = Pick<Run, "ranges" | "negated">;

const MAX_SOURCE = 300;
const MAX_SEQUENCES = 16;
const MAX_RUNS = 100;
const MAX_TEXT = 200;
const SHORTHANDS: Record<string, string[]> = {
  d: ["09"],
  w: ["az", "AZ", "09", "__"],
  s: ["  ", "\t\r"],
  p: ["az", "AZ"],
};
const TOKEN = /\\[pP]\{\w*\}|\\.|\[(?:\\.|[^\\\]])*\]|\((?:\?(?:<?[=!]|:|<\w+>))?|(?:[*+?]|\{\d+,?\d*\})\??|./gs;

export function readPattern(source: string): Pattern {
  const tokens = source.length > MAX_SOURCE ? [] : [...(source.match(TOKEN) ?? [])];
  const anchors = { anchoredAtStart: tokens.includes("^"), anchoredAtEnd: tokens.includes("$") };
  return { ...anchors, sequences: readAlternatives(tokens) };
}

/** Takes tokens up to and including the bracket that closes the group. */
function readAlternatives(tokens: string[]): Run[][] {
  const finished: Run[][] = [];
  let open: Run[][] = [[]];
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    if (token === "|") {
      finished.push(...open);
      open = [[]];
    } else if (!/^(?:[$^]|\\[bB1-9])$/.test(token)) {
      open = joined(open, readAtom(token, tokens));
    }
  }
  return [...finished, ...open].slice(0, MAX_SEQUENCES);
}

function readAtom(token: string, tokens: string[]): Run[][] {
  if (!token.startsWith("(")) return [[{ ...readClass(token), ...readRepeat(tokens) }]];
  const group = readAlternatives(tokens);
  const { min, max } = readRepeat(tokens);
  if (/[=!]$/.test(token)) return [[]];
  const sequences: Run[][] = [];
  let repeated: Run[][] = [[]];
  for (let count = 0; count <= Math.min(max, min + 3, MAX_RUNS); count++) {
    if (count >= min) sequences.push(...repeated);
    repeated = joined(repeated, group);
  }
  return sequences.length > 0 ? sequences : [[]];
}

function joined(heads: Run[][], tails: Run[][]): Run[][] {
  const pairs = heads.flatMap((head) => tails.map((tail) => [head, tail]));
  return pairs.slice(0, MAX_SEQUENCES).map((pair) => pair.flat().slice(0, MAX_RUNS));
}

function readRepeat(tokens: string[]): Pick<Run, "min" | "max"> {
  const [found, symbol, min, comma, max] = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})/.exec(tokens[0] ?? "") ?? [];
  if (found === undefined) return { min: 1, max: 1 };
  tokens.shift();
  if (symbol) return { min: symbol === "+" ? 1 : 0, max: symbol === "?" ? 1 : MAX_TEXT };
  return { min: Number(min), max: Number(comma ? max || MAX_TEXT : min) };
}

function readClass(token: string): CharacterClass {
  if (token === ".") return { ranges: ["\n\n"], negated: true };
  if (!token.startsWith("[")) return { ranges: rangesOf(token), negated: /^\\[DWSP]/.test(token) };
  const negated = token.startsWith("[^");
  const entries = token.slice(negated ? 2 : 1, -1).match(/\\p\{\w*\}|\\.|.-[^\\]|./gs) ?? [];
  return { ranges: entries.flatMap(rangesOf), negated };
}

function rangesOf(entry: string): string[] {
  if (!entry.startsWith("\\")) return [entry.charAt(0) + entry.slice(-1)];
  return SHORTHANDS[entry.charAt(1).toLowerCase()] ?? [entry.charAt(1).repeat(2)];
}

function admits({ ranges, negated }: CharacterClass, character: string): boolean {
  return ranges.some((range) => range.charAt(0) <= character && character <= range.charAt(1)) !== negated;
}

export function matchesPattern({ sequences, anchoredAtStart, anchoredAtEnd }: Pattern, text: string): boolean {
  const head = text.slice(0, MAX_TEXT);
  const starts = anchoredAtStart ? [0] : Array.from({ length: head.length + 1 }, (_, at) => at);
  return sequences.some((sequence) => {
    const ends = sequence.reduce((positions, run) => advance(positions, run, head), starts);
    return anchoredAtEnd ? ends.includes(head.length) : ends.length > 0;
  });
}

/** Every position at which a run can end, given those at which it can start. Both lists ascend. */
function advance(starts: number[], run: Run, text: string): number[] {
  const ends: number[] = [];
  let reach = 0;
  for (const start of starts) {
    reach = Math.max(reach, start);
    while (reach < text.length && admits(run, text.charAt(reach))) reach++;
    const first = Math.max(start + run.min, (ends.at(-1) ?? -1) + 1);
    for (let end = first; end <= Math.min(reach, start + run.max); end++) ends.push(end);
  }
  return ends;
}

/** A short text that matches, stretched to `minLength` where the pattern has room. */
export function samplePattern({ sequences: [sequence = []] }: Pattern, minLength: number): string {
  let missing = minLength - sequence.reduce((length, { min }) => length + min, 0);
  const pieces = sequence.map((run) => {
    const extra = Math.max(0, Math.min(missing, run.max - run.min));
    missing -= extra;
    const character = [..."aA1 -", run.ranges[0]?.charAt(0) ?? ""].find((candidate) => admits(run, candidate));
    return (character ?? "").repeat(Math.min(run.min + extra, MAX_TEXT));
  });
  return pieces.join("");
}
