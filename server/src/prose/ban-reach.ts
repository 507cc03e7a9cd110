/** How far a ban reaches in its sentence: over which verbs, and over which commands and paths. */
import { holds, is, roleOf, type Segment } from "./phrases";
import { BANS } from "./polarity";

const VERBS = ["invoking", "employing", "modifying", "reading"] as const;
const PADDING = ["padding", "targetNouns", "pluralFiles", "novelties", "and", "or", "must", "may"] as const;
const BAN_WORDS = [
  ...BANS,
  "avoid",
  "no",
  "insteadOf",
  "readOnly",
  "forcePush",
  "skippingHooks",
  "amending",
  "always",
] as const;
export const BAN_LISTS = [
  ...BAN_WORDS,
  ...VERBS,
  ...PADDING,
  "descriptions",
  "reasons",
  "occasions",
  "together",
  "forExample",
] as const;

export type BanSegment = Segment<(typeof BAN_LISTS)[number]>;

/** The tokens from a ban to the first word that is no part of it. */
export interface BanExtent {
  readonly verbs: readonly BanSegment[];
  readonly targets: readonly BanSegment[];
  readonly end: number;
  /** Words before a target that pick out a part of it, or some of its uses: "the version in", "bare". */
  readonly modifiers: readonly BanSegment[];
}

/** How many words may name what a list then spells: "destructive git commands". */
const MAX_DESCRIPTION = 4;
export const isVerb = (token?: BanSegment) => is(token, ...VERBS);
export const isTarget = (token?: BanSegment) =>
  is(token, "literal", "forcePush", "skippingHooks") || (is(token, "amending") && !isVerb(token));
export const isPadding = (token?: BanSegment) => is(token, ...PADDING);
/** Whether a target ends at this position, alone or with its noun: "the `gen` folder". */
export const endsTarget = (tokens: readonly BanSegment[], at: number) =>
  isTarget(tokens[at]) || (is(tokens[at], "targetNouns") && isTarget(tokens[at - 1]));
export const isBan = (token?: BanSegment) => is(token, ...BANS, "avoid", "readOnly");

/** A noun or an adjective, which cannot turn a ban round as "except" or "without" does. */
const isContent = (token?: BanSegment) =>
  is(token, "other") &&
  [undefined, "unknown", "thing", "qualifier", "action", "title", "caveat", "filler"].includes(roleOf(token));

export const startOfClause = (tokens: readonly BanSegment[], position: number): number =>
  tokens.findLastIndex((token, at) => at < position && is(token, "stop")) + 1;

export function reachOf(tokens: readonly BanSegment[], start: number): BanExtent {
  const verbs: BanSegment[] = [];
  const targets: BanSegment[] = [];
  const modifiers: BanSegment[] = [];
  let end = start;
  for (; end < tokens.length; end++) {
    const token = tokens[end] as BanSegment;
    if (isTarget(token)) targets.push(token);
    // Chinese can put the verb last.
    else if (targets.length === 0 ? isVerb(token) : verbs.length === 0 && is(token, "modifying", "reading"))
      verbs.push(token);
    // "You should not need to" forbids nothing.
    else if (holds(token, "requiring")) break;
    else if (is(token, "comma")) {
      // "Never X, Y or Z" goes on, and "never X, use Y" does not.
      const next = tokens[is(tokens[end + 1], "and", "or") ? end + 2 : end + 1];
      const listsVerbs =
        targets.length === 0 && is(tokens[end - 1], "modifying", "reading") && is(next, "modifying", "reading");
      const isStress =
        verbs.length + targets.length === 0 && (end === start ? is(next, "padding", "never") : isVerb(next));
      if (!listsVerbs && !isStress && !(targets.length > 0 && isTarget(next))) break;
    } else if (token.text === ":" && targets.length === 0) continue;
    else if (!isPadding(token) && !(is(token, "never") && verbs.length + targets.length === 0)) {
      const words = targets.length + modifiers.length === 0 ? modifiersAt(tokens, end, verbs) : [];
      if (words.length === 0) break;
      modifiers.push(...words);
      end += words.length - 1;
    }
  }
  return { verbs, targets, end, modifiers };
}

/** One adjective right before a target, or after "edit", the words for a part of it: "the version in". */
function modifiersAt(tokens: readonly BanSegment[], from: number, verbs: readonly BanSegment[]): readonly BanSegment[] {
  const target = tokens.findIndex(
    (token, at) => at >= from && !isContent(token) && !is(token, "padding", "targetNouns"),
  );
  const words = is(tokens[target], "literal") ? tokens.slice(from, target) : [];
  if (words.length === 1)
    return roleOf(words[0]) !== "action" && verbs.length > 0 && !is(tokens[from - 1], "targetNouns") ? words : [];
  const isPart = verbs.some((verb) => holds(verb, "editing")) && roleOf(words.at(-1)) === "within";
  return isPart && words.length <= MAX_DESCRIPTION ? words : [];
}

/** "Never run destructive commands (`a`, `b`)" names its targets in words, and then spells them. */
export function listAfter(tokens: readonly BanSegment[], { verbs, targets, end }: BanExtent): BanExtent | undefined {
  const opener = tokens.findIndex(
    (token, at) => at >= end && !isContent(token) && !isPadding(token) && !is(token, "comma"),
  );
  if (verbs.length === 0 || targets.length > 0 || opener < 0) return undefined;
  const description = tokens.slice(tokens.indexOf(verbs[0] as BanSegment) + 1, opener);
  const start = is(tokens[opener + 1], "forExample") ? opener + 1 : opener;
  const list = reachOf(tokens, start + (is(tokens[start + 1], "comma") ? 2 : 1));
  const closer = tokens.findIndex(
    (token, at) => at >= list.end && !is(token, "comma") && !holds(token, "continuations"),
  );
  const isWhole = list.verbs.length + list.modifiers.length === 0 && (closer < 0 || is(tokens[closer], "stop"));
  const isOfKind = description.some((token) => is(token, "targetNouns"));
  // After "never run it by hand", one command is as likely the thing to use.
  const mayBeRemedy =
    list.targets.length === 1 &&
    verbs.every((verb) => !is(verb, "modifying")) &&
    description.some((token) => holds(token, "manners"));
  const spells =
    is(tokens[start], "forExample") ||
    (tokens[start]?.text === "(" && !mayBeRemedy) ||
    (tokens[start]?.text === ":" && isOfKind && !mayBeRemedy);
  const words = description.filter(isContent);
  if (!spells || !isWhole || list.targets.length === 0 || words.length > MAX_DESCRIPTION) return undefined;
  // "The version in the manifest (`package.json`)" is a part of it, and "the whole suite (`npm test`)" one use.
  const isOfPart = description.some((token) => roleOf(token) === "within") || (is(verbs[0], "modifying") && !isOfKind);
  return {
    verbs,
    targets: list.targets,
    end: closer < 0 ? tokens.length : closer,
    modifiers: isOfPart ? description : [],
  };
}

/** "Never edit X or run Y" bans both. After a comma, "or" may as well offer a way out. */
export function furtherReaches(tokens: readonly BanSegment[], { end, targets }: BanExtent): BanExtent[] {
  const goesOn = targets.length > 0 && is(tokens[end - 1], "or") && endsTarget(tokens, end - 2);
  const next = goesOn && isVerb(tokens[end]) ? reachOf(tokens, end) : undefined;
  return next && next.targets.length > 0 ? [next, ...furtherReaches(tokens, next)] : [];
}
