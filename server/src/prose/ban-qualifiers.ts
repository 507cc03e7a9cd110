/** The words that keep a ban from being absolute. */
import {
  endsTarget,
  isBan,
  isPadding,
  isTarget,
  reachOf,
  startOfClause,
  type BanExtent,
  type BanSegment,
} from "./ban-reach";
import { has, holds, is, roleOf, startsWith } from "./phrases";
import { BANS, DEMANDS } from "./polarity";
import type { Qualifier } from "./qualifiers";
import { qualifierOf } from "./qualifiers";
import { isChinese } from "./tokens";

/** One ban of a sentence. */
export interface BanPlace {
  readonly tokens: readonly BanSegment[];
  /** The position of its "never". */
  readonly at: number;
  readonly extent: BanExtent;
  /** Its targets, or else what the sentence opens with. */
  readonly subjects: readonly BanSegment[];
  /** Whether it sets one program against others: "use pnpm, not npm". */
  readonly isChoice: boolean;
  readonly isOnCommands: boolean;
}

export function qualifierOfBan(place: BanPlace): Qualifier | undefined {
  const { tokens, at, extent, subjects, isChoice, isOnCommands } = place;
  const part = partNamedBy(subjects, tokens) ?? (extent.modifiers.length > 1 ? extent.modifiers : undefined);
  const before = extent.targets.length > 0 ? preambleOf(tokens, at, isChoice) : undefined;
  const after = endsClause(tokens, extent)
    ? laterCondition(tokens, extent.end)
    : narrowingAt(tokens, extent.end, isChoice || is(subjects[0], "forcePush"));
  return (
    adviceIn(place) ??
    (part && qualifierOf(isOnCommands ? "use" : "part", part)) ??
    oneUseIn(place) ??
    (after?.limit === "use" ? after : (before ?? after)) ??
    (extent.modifiers.length > 0 ? qualifierOf("condition", extent.modifiers) : undefined)
  );
}

export function endsClause(tokens: readonly BanSegment[], { targets, end }: BanExtent): boolean {
  // An "or" or another rule takes nothing from this ban. "Never edit X and forget Y" bans only the two together.
  const startsMore = is(tokens[end - 1], "or") || isBan(tokens[end]) || is(tokens[end], "employing", "invoking");
  const addsMore = targets.length > 0 && startsMore && is(tokens[end - 1], "and", "or") && endsTarget(tokens, end - 2);
  return (
    end === tokens.length ||
    // A second ban at the very end only stresses the first: "não rode X de jeito nenhum".
    (end === tokens.length - 1 && is(tokens[end], "never")) ||
    is(tokens[end], "stop", "comma", "reasons") ||
    (addsMore && !tokens.slice(end).some((later) => is(later, "occasions")))
  );
}

/** "Avoid X", and "use Y instead of X" where both are uses of one program. */
function adviceIn({ tokens, at, isChoice }: BanPlace): Qualifier | undefined {
  const isPreference =
    is(tokens[at], "insteadOf") && !isChoice && !tokens.slice(0, at).some((token) => is(token, ...DEMANDS));
  return is(tokens[at], "avoid") || isPreference ? qualifierOf("advice", tokens.slice(at, at + 1)) : undefined;
}

/** "Don't just run X" asks for more than X, and "never `git add` the file" is about that file. */
function oneUseIn({ tokens, at, extent: { verbs, targets, end }, isOnCommands }: BanPlace): Qualifier | undefined {
  if (holds(tokens[at + 1], "merely")) return qualifierOf("use", tokens.slice(at + 1, at + 2));
  const object = tokens.slice(tokens.findLastIndex((token) => targets.includes(token)) + 1, end);
  const hasObject = isOnCommands && targets.length > 0 && verbs.length === 0 && holds(object[0], "articles");
  return hasObject ? qualifierOf("use", object) : undefined;
}

/** "`version` in `package.json`" is no list of two. */
function partNamedBy(targets: readonly BanSegment[], tokens: readonly BanSegment[]): readonly BanSegment[] | undefined {
  return targets
    .slice(1)
    .map((target, index) => tokens.slice(tokens.indexOf(targets[index] ?? target), tokens.indexOf(target) + 1))
    .find((pair) => pair.length > 2 && !pair.some((word) => is(word, "and", "or", "comma", "stop")));
}

function phraseAt(tokens: readonly BanSegment[], from: number): readonly BanSegment[] {
  const end = tokens.findIndex((token, at) => at > from && is(token, "stop", "comma"));
  return tokens.slice(from, end < 0 ? undefined : end);
}

/** A place or a time leaves a ban firm. A purpose, a manner or a further noun makes it one on something else. */
function narrowingAt(tokens: readonly BanSegment[], end: number, isPlain: boolean): Qualifier | undefined {
  const from = tokens.findLastIndex((token, at) => at < end && (isTarget(token) || is(token, "targetNouns"))) + 1;
  const words = phraseAt(tokens, from);
  if (is(words[0], "or") && !tokens.slice(from).some((word) => is(word, "occasions") || roleOf(word) === "toward"))
    return undefined;
  const opener = words.find((word) => !holds(word, "manners") || is(word, "together") || roleOf(word) === "except");
  const isPlaceOrTime =
    ["within", "when", "except", "before", "after"].includes(roleOf(opener) ?? "") ||
    holds(opener, "containers", "liveSystems", "origins");
  // "Never run X before Y" is about their order, and wants both.
  const isOfOrder = holds(opener, "before", "after") && words.some((word) => is(word, "literal", "invoking"));
  // "Use `a` for tests. Never use `b` for these" is firm, though a hook cannot tell which cases are meant.
  const pointsBack = words.length === 2 && holds(words[1], "demonstratives", "pronoun");
  const isPurpose = isOfOrder || (opener?.text === "for" && !pointsBack) || words.some((word) => is(word, "together"));
  return qualifierOf(isPlain || (isPlaceOrTime && !isPurpose) ? "condition" : "use", words);
}

function laterCondition(tokens: readonly BanSegment[], end: number): Qualifier | undefined {
  if (!is(tokens[end], "comma", "stop") || tokens[end]?.text === ";") return undefined;
  if (is(tokens[end + 1], "occasions")) return qualifierOf("condition", phraseAt(tokens, end + 1));
  // A list that goes on in words, "X, Y, or another tool to …", ends in what narrows all of it.
  const rest = is(tokens[end], "comma") && is(tokens[end + 1], "or") ? tokens.slice(end + 2) : [];
  return rest.filter((later) => is(later, "other")).length > 2
    ? qualifierOf("use", phraseAt(tokens, end + 1))
    : undefined;
}

/** "In a worktree, never X" holds only there. "Use Y, never X" and "never Y and never X" hold everywhere. */
function preambleOf(tokens: readonly BanSegment[], ban: number, isChoice: boolean): Qualifier | undefined {
  if (is(tokens[0], "occasions")) return qualifierOf("condition", phraseAt(tokens.slice(0, ban), 0));
  const words = tokens.slice(startOfClause(tokens, ban), ban);
  const clause = words.filter((token) => !isPadding(token) && !is(token, "comma", "reasons"));
  if (clause.length === 0 || is(tokens[ban - 1], "reasons")) return undefined;
  const earlier = banJustBefore(tokens, ban);
  if (earlier !== undefined) return preambleOf(tokens, earlier, isChoice);
  const occasion = words.findIndex((token) => is(token, "occasions"));
  const isFirmly = isChoice || isBan(tokens[ban]);
  if (is(clause[0], "employing", "invoking", ...DEMANDS))
    return occasion < 0 ? undefined : qualifierOf(isFirmly ? "condition" : "use", words.slice(occasion));
  if (clause.some((token) => holds(token, "otherActors"))) return qualifierOf("actor", words);
  const joint = words.findLast((token) => !is(token, "padding", "must"));
  const isParted = is(joint, "comma", "and") || roleOf(joint) === "but";
  const isPlace =
    ["within", "when"].includes(roleOf(words[0]) ?? "") ||
    words.some((word) => holds(word, "closesWithin", "closesWhen"));
  if (!isParted && !(isPlace && isChinese(words[0] ?? { text: "" }))) return qualifierOf("use", words);
  if (isPlace) return qualifierOf("condition", words);
  if (!isOrder(words, is(joint, "and"))) return qualifierOf("use", words);
  // An order before a ban is no condition on it: "Stage files by name, and never run …".
  // A ban with no verb of its own holds only for that task: "Revert with the editor, never `git checkout`".
  return is(tokens[ban + 1], "literal") ? qualifierOf("condition", words) : undefined;
}

/** The position of a ban from whose targets only a comma or a conjunction parts this one. */
function banJustBefore(tokens: readonly BanSegment[], ban: number): number | undefined {
  const lastTarget = tokens.findLastIndex((token, at) => at < ban && !is(token, "comma", "and", "or"));
  const earlier = tokens.findLastIndex((token, at) => at < ban && is(token, ...BANS));
  if (earlier < 0 || lastTarget === ban - 1 || !endsTarget(tokens, lastTarget)) return undefined;
  return reachOf(tokens, earlier + 1).end > lastTarget ? earlier : undefined;
}

/** No list has all verbs. Before "and never", a clause is an order unless it opens as a subject does. */
function isOrder(words: readonly BanSegment[], isJoined: boolean): boolean {
  const [first, second] = words;
  const tokens = words.flatMap((word) => word.tokens ?? []);
  if (startsWith(tokens, "stepVerbs", "habitVerbs", ...BANS)) return !is(first, "literal");
  if (!first || has(tokens, "people", "is", "automatic")) return false;
  if (isChinese(first)) return true;
  // "Workers fetch" and "Gradle signs the" have an ending that no order has.
  const hasSubject =
    holds(first, "articles") ||
    THIRD_PERSON.test(first.text) ||
    (is(second, "other") && THIRD_PERSON.test(second?.text ?? "") && holds(words[2], "articles"));
  return isJoined && is(first, "other") && !hasSubject;
}

const THIRD_PERSON = /[^s]s$/;
