import { asArray, asObject, asString } from "@/lib/json/value";
import type { OfferedTool } from "@/lib/wire/request-view";
import type { Mention } from "./language/literals";
import type { Message } from "./language/message";
import { operationOf } from "./language/numbers";
import { conceptsOf, covers, isGeneric, withConcepts } from "./language/synonyms";
import { isStopWord, termsOf, wordSet } from "./language/words";

export interface Candidate {
  tool: OfferedTool;
  score: number;
  /** A clear fit is called as it is; a possible one only if the message also gives its required arguments. */
  fit: "clear" | "possible" | "none";
  /** The words of the message that matched. */
  cues: string[];
}

interface Profile {
  tool: OfferedTool;
  nameTerms: string[];
  /** The words of its name that tell it from other tools. */
  keyTerms: string[];
  order: number;
}

interface Cue {
  word: string;
  isContent: boolean;
}

/** The terms of a request, and those of its first meaningful word, each with their concepts. */
interface Asked {
  terms: Set<string>;
  opening: Set<string>;
}

interface Match {
  score: number;
  /** Matched words that count towards calling a tool at all; one found only among the parameters counts half. */
  evidence: number;
  cues: string[];
}

const WEIGHTS = { name: 3, description: 1.5, parameterName: 1, parameterText: 0.5 };
const SYNONYM_WEIGHT = 0.6;
const GENERIC_WEIGHT = 0.3;
/** Words inside quotes or after "saying" are content, and say little about the tool. */
const CONTENT_WEIGHT = 0.2;
const UNASKED_WEIGHT = 0.7;
const COMMANDED_WEIGHT = 1.5;
const SHORT_MESSAGE = 300;
const POLITE_OPENINGS = wordSet("please can could would you now and then also");
const SPOKEN_SUM = /\b(?:add|subtract|multiply|divide) -?[\d.]{1,30} (?:and|to|from|by) -?[\d.]+/i;
/** Verbs that change something. */
const ACTIONS = new Set(["~delete", "~update", "~create", "~send", "~write"]);

/** Ranks tools against a message. A word weighs more in a name than in a description, and more the fewer tools use it. */
export class ToolIndex {
  private readonly postings = new Map<string, Map<Profile, number>>();

  constructor(readonly tools: OfferedTool[]) {
    for (const [order, tool] of tools.entries()) this.add(tool, order);
  }

  /** Best first. Tools that share no word with the message are left out. */
  rank(message: Message): Candidate[] {
    const cues = cuesIn(message);
    const matches = new Map<Profile, Match>();
    for (const [stem, { word, isContent }] of cues) {
      for (const [profile, { field, score }] of this.hitsFor(stem)) {
        const match = matches.get(profile) ?? { score: 0, evidence: 0, cues: [] };
        matches.set(profile, match);
        match.score += score * (isContent ? CONTENT_WEIGHT : 1) * (isGeneric(stem) ? GENERIC_WEIGHT : 1);
        if (isContent || (isGeneric(stem) && !covers(withConcepts(profile.keyTerms), stem))) continue;
        match.evidence += field >= WEIGHTS.description ? 1 : 0.5;
        match.cues.push(word);
      }
    }
    const first = message.words.find(({ lower }) => !POLITE_OPENINGS.has(lower));
    const asked = {
      terms: withConcepts([...cues].flatMap(([stem, { isContent }]) => (isContent ? [] : [stem]))),
      opening: withConcepts(first ? [first.stem] : []),
    };
    const inOrder = [...matches].sort(([a], [b]) => a.order - b.order);
    return inOrder.map(([profile, match]) => judge(profile, match, asked)).sort((a, b) => b.score - a.score);
  }

  private add(tool: OfferedTool, order: number): void {
    const nameTerms = termsOf(tool.name);
    const telling = nameTerms.filter((term) => !isGeneric(term));
    const profile = { tool, nameTerms, keyTerms: telling.length > 0 ? telling : nameTerms, order };
    const properties = Object.entries(asObject(asObject(tool.schema).properties));
    const parameterTexts = properties.flatMap(([, property]) => [
      asObject(property).description,
      ...asArray(asObject(property).enum),
    ]);
    // Lightest first, so that a word keeps the weight of its best field.
    this.post(profile, termsOf(parameterTexts.map(asString).join(" ")), WEIGHTS.parameterText);
    this.post(profile, termsOf(properties.map(([name]) => name).join(" ")), WEIGHTS.parameterName);
    this.post(profile, termsOf(tool.description), WEIGHTS.description);
    this.post(profile, nameTerms, WEIGHTS.name);
  }

  private post(profile: Profile, stems: string[], weight: number): void {
    for (const term of withConcepts(stems)) {
      this.postings.set(term, (this.postings.get(term) ?? new Map()).set(profile, weight));
    }
  }

  /** For each tool that has this word or a synonym, its best hit. */
  private hitsFor(stem: string): Map<Profile, { field: number; score: number }> {
    const hits = new Map<Profile, { field: number; score: number }>();
    for (const term of [stem, ...conceptsOf(stem)]) {
      const posting = this.postings.get(term) ?? new Map<Profile, number>();
      const rarity = Math.log(1 + this.tools.length / posting.size);
      for (const [profile, field] of posting) {
        const score = field * rarity * (term === stem ? 1 : SYNONYM_WEIGHT);
        if (score > (hits.get(profile)?.score ?? 0)) hits.set(profile, { field, score });
      }
    }
    return hits;
  }
}

/** The meaningful words of a message by stem, with those that its literals imply: "12 * 7" says "math". */
function cuesIn(message: Message): Map<string, Cue> {
  const cues = new Map<string, Cue>();
  const note = (word: string, stem: string, isContent: boolean): void => {
    if (cues.get(stem)?.isContent !== false) cues.set(stem, { word, isContent });
  };
  for (const { text, lower, stem, start } of message.plainWords) {
    if (!isStopWord(lower)) note(text, stem, message.isContent(start));
  }
  for (const literal of message.literals) {
    // A pasted document may hold any literal, but a quoted path or query is still what the request is about.
    const isContent = message.isContent(literal.start) && message.text.length > SHORT_MESSAGE;
    for (const stem of termsOf(impliedBy(literal))) note(literal.text, stem, isContent);
  }
  const [sum] = SPOKEN_SUM.exec(message.text) ?? [];
  if (sum) note(sum, "math", false);
  return cues;
}

function impliedBy({ kind, text }: Mention): string {
  if (kind === "expression") return `math ${operationOf(text) ?? ""}`;
  if (kind === "path") return /^\.{1,2}\/[^.]*$|\/$/.test(text) ? "folder" : "file";
  if (kind === "currency" || (kind === "id" && !/\d/.test(text))) return text;
  return kind === "sql" || kind === "url" || kind === "email" ? kind : "";
}

function judge(
  { tool, nameTerms, keyTerms }: Profile,
  { score, evidence, cues }: Match,
  { terms, opening }: Asked,
): Candidate {
  // An opening word that names the tool is its verb: "Email Ann" asks for send_email.
  const isCommanded = keyTerms.some((term) => covers(opening, term) && !isAction(term));
  const missing = keyTerms.filter((term) => !covers(terms, term) && !(isCommanded && isAction(term) && !deletes(term)));
  const coverage = keyTerms.length === 0 ? 0 : 1 - weightOf(missing) / weightOf(keyTerms);
  // Naming a thing does not ask for it to be changed: "Where is order 7?" is no call for cancel_order.
  const [verb = ""] = nameTerms;
  const isUnasked = missing.includes(verb) && isAction(verb);
  const factor = (0.5 + coverage / 2) * (isUnasked ? UNASKED_WEIGHT : 1) * (isCommanded ? COMMANDED_WEIGHT : 1);
  const candidate = { tool, score: score * factor, cues: [...new Set(cues)] };
  if (isUnasked && deletes(verb)) return { ...candidate, fit: "none" };
  const isNamed = coverage === 1 && (isCommanded || keyTerms.some((term) => terms.has(term)));
  if (isNamed || (coverage >= 0.5 && evidence >= 2) || evidence >= 4) return { ...candidate, fit: "clear" };
  return { ...candidate, fit: coverage >= 0.5 || evidence >= 2 ? "possible" : "none" };
}

const isAction = (stem: string): boolean => conceptsOf(stem).some((concept) => ACTIONS.has(concept));

const deletes = (stem: string): boolean => conceptsOf(stem).includes("~delete");

/** A verb counts half as much as what it acts on, so that "Write a poem" is no call for write_file. */
function weightOf(terms: string[]): number {
  return terms.reduce((sum, term) => sum + (isAction(term) || conceptsOf(term).includes("~read") ? 0.5 : 1), 0);
}
