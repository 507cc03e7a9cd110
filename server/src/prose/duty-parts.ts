/** A sentence as the grammar of a duty sees it: its moment, and the parts around that. */
import { derived } from "../base/memo";
import { tokensWithTools } from "./bare-literals";
import { MOMENT_SIGNS, occasionIn, type Occasion } from "./moments";
import { has, holds, is, segmentsOf, type Segment } from "./phrases";
import { DEMANDS, NEGATIONS } from "./polarity";
import { strengthOf, type Qualifier, type Strength } from "./qualifiers";
import type { Sentence } from "./sentence";
import type { Tokens } from "./tokens";

export const TASKS = ["typeCheck", "test", "lint", "build"] as const;
export type Task = (typeof TASKS)[number];

/** They forbid what follows in their clause, waive it, or leave it to somebody's choice. */
export const WAIVERS = [...NEGATIONS, "skip", "askFirst", "needless", "may", "prefer", "hypothetical"] as const;
/** What follows one of these is named, and not asked for. */
const ASIDES = ["insteadOf", "forExample", "because", "reasons"] as const;
export const CONDITIONS = ["whenever", "when", "except", "only"] as const;
export const PADDING = ["padding", "targetNouns", "routine", "sequence", "every", "filler"] as const;
export const VERBS = ["run", "employing", "stepVerbs"] as const;
const JOINTS = ["and", "or", "but"] as const;
const LISTS = [
  ...[...WAIVERS, ...ASIDES, ...CONDITIONS, ...PADDING, ...JOINTS, ...VERBS, ...DEMANDS, ...TASKS],
  ...([
    "passing",
    "automatic",
    "using",
    "toward",
    "within",
    "closesWhen",
    "consent",
    "otherActors",
    "helpers",
    "ci",
  ] as const),
] as const;
export type Part = Segment<(typeof LISTS)[number]>;

/** It stands where the moment was named, and parts two clauses as a comma does. */
export const MOMENT: Part = { kinds: ["comma"], text: "" };

const toolTokensOf = derived(({ text }: Sentence): Tokens => tokensWithTools(text));

export const occasionOf = derived((sentence: Sentence): { occasion: Occasion; strength: Strength } | undefined => {
  if (!has(sentence.tokens, ...MOMENT_SIGNS)) return undefined;
  // Few sentences are worth a second reading, but a slash may hide a moment from the first.
  if (!occasionIn(sentence.tokens) && !/ [a-z]+\/[a-z]/i.test(sentence.text)) return undefined;
  const tokens = toolTokensOf(sentence);
  const occasion = occasionIn(tokens);
  if (!occasion) return undefined;
  const phrase: Qualifier = { limit: "condition", tokens: tokens.slice(occasion.from, occasion.to) };
  return { occasion, strength: strengthOf(occasion.isNarrowed ? phrase : undefined, sentence.text) };
});

export const partsOf = derived((sentence: Sentence): readonly Part[] => {
  const [tokens, occasion] = [toolTokensOf(sentence), occasionOf(sentence)?.occasion];
  const sides = occasion ? [tokens.slice(0, occasion.from), tokens.slice(occasion.to)] : [tokens];
  const parts = sides.flatMap((side, at) => [...(at > 0 ? [MOMENT] : []), ...segmentsOf(side, LISTS)]);
  // "Never skip `x`" is "run `x`".
  const isDoubled = (at: number) => is(parts[at], "never", "banned") && is(parts[at + 1], "skip");
  return parts.flatMap((part, at): Part | [] =>
    isDoubled(at) ? [] : isDoubled(at - 1) ? { ...part, kinds: ["run"] } : part,
  );
});

export const isCode = (part: Part | undefined): boolean => part?.tokens?.[0]?.kind === "code";

export const isStop = (part: Part | undefined, ...signs: string[]): boolean =>
  is(part, "stop") && signs.includes(part?.text ?? "");

export const opensAside = (part: Part): boolean => is(part, ...ASIDES) && !is(part, "padding");

/** Whether what follows it in its clause is not asked of Claude. */
export const isWaiver = (part: Part): boolean =>
  opensAside(part) || (is(part, ...WAIVERS, "automatic", "ci", "consent") && !is(part, "padding", "passing"));

/** Whether a verb there gives an order, which it does not after a subject such as "the hooks". */
export function isImperative(parts: readonly Part[], at: number): boolean {
  const before = parts[at - 1];
  if (is(parts[at], "automatic")) return false;
  if (!before || is(before, "stop", "comma", "must", ...JOINTS)) return true;
  // This is the form of "check it by running".
  if (is(parts[at], "run") && holds(before, "instruments")) return true;
  return is(before, ...PADDING, "always", "number") && isImperative(parts, at - 1);
}

export const orders = (parts: readonly Part[], ...verbs: Part["kinds"]): boolean =>
  parts.some((part, at) => is(part, ...verbs) && isImperative(parts, at));

/** The part of its clause before a position. What stands in closed brackets is left out. */
export function clauseBefore(parts: readonly Part[], at: number): readonly Part[] {
  const clause: Part[] = [];
  let depth = 0;
  for (const part of parts.slice(0, at).reverse()) {
    if (isStop(part, ")")) depth++;
    else if (depth > 0) depth -= Number(isStop(part, "("));
    else if (is(part, "stop") && !isStop(part, "(", ":")) break;
    else clause.unshift(part);
  }
  return clause;
}
