/** The grammar of a ban: "never run X or Y", "X must not be edited", "X is generated; do not edit it". */
import { isCommand } from "../commands/programs";
import { couldBePath, isExtension, isPath } from "../syntax/path-spelling";
import { couldBeCommand } from "./bare-literals";
import { is, type Segment } from "./phrases";
import { BANS, DEMANDS } from "./polarity";

const VERBS = ["invoking", "employing", "modifying", "reading"] as const;
const PADDING = ["padding", "targetNouns", "pluralFiles", "novelties", "and", "or", "must", "may"] as const;
const BAN_WORDS = [...BANS, "avoid", "no", "insteadOf", "readOnly", "forcePush", "always"] as const;
export const BAN_LISTS = [...BAN_WORDS, ...VERBS, ...PADDING, "descriptions", "reasons", "occasions"] as const;

export type BanSegment = Segment<(typeof BAN_LISTS)[number]>;

export interface Ban {
  readonly action: "run" | "edit" | "read";
  readonly targets: readonly string[];
  /** Whether words around it narrow or soften it. */
  readonly isQualified: boolean;
  /** Whether it is about something within its target: "`version` in `package.json`". */
  readonly isPartial: boolean;
}

/** The tokens from a ban to the first word that is no part of it. */
interface BanExtent {
  readonly verbs: readonly BanSegment[];
  readonly targets: readonly BanSegment[];
  readonly end: number;
}

/** Only git has this flag, so the flag alone names these commands. */
const SKIPPING_HOOKS = ["git commit --no-verify", "git push --no-verify"];
const FORCE_PUSH = "git push --force";

const isVerb = (token?: BanSegment) => is(token, ...VERBS);
const isTarget = (token?: BanSegment) => is(token, "literal", "forcePush");
const isPadding = (token?: BanSegment) => is(token, ...PADDING);
/** Whether a target ends at this position, alone or with its noun: "the `gen` folder". */
const endsTarget = (tokens: readonly BanSegment[], at: number) =>
  isTarget(tokens[at]) || (is(tokens[at], "targetNouns") && isTarget(tokens[at - 1]));
const isBan = (token?: BanSegment) => is(token, ...BANS, "avoid", "readOnly");

export function bansIn(tokens: readonly BanSegment[]): Ban[] {
  const prescribes = is(
    tokens.find((token) => !isPadding(token) && !is(token, "stop", "always")),
    "employing",
    "invoking",
  );
  return tokens.flatMap((token, at) => {
    const denies = is(token, "no", "insteadOf") && (at === 0 || (is(tokens[at - 1], "comma", "stop") && prescribes));
    if (!isBan(token) && !denies) return [];
    const reach = reachOf(tokens, at + 1);
    const first = banOver(tokens, at, reach, denies);
    if (!first) return [];
    const others = furtherReaches(tokens, reach).flatMap((further) => banOver(tokens, at, further, denies) ?? []);
    return [first, ...others.map((ban) => ({ ...ban, isQualified: ban.isQualified || first.isQualified }))];
  });
}

/** "Never edit X or run Y" bans both. After a comma, "or" may as well offer a way out. */
function furtherReaches(tokens: readonly BanSegment[], { end, targets }: BanExtent): BanExtent[] {
  const goesOn = targets.length > 0 && is(tokens[end - 1], "or") && endsTarget(tokens, end - 2);
  const next = goesOn && isVerb(tokens[end]) ? reachOf(tokens, end) : undefined;
  return next && next.targets.length > 0 ? [next, ...furtherReaches(tokens, next)] : [];
}

/** What the ban at `at` forbids within one reach. */
function banOver(
  tokens: readonly BanSegment[],
  at: number,
  { verbs, targets, end }: BanExtent,
  denies: boolean,
): Ban | undefined {
  const token = tokens[at];
  const looksBack = targets.length === 0;
  // An "or" or another rule takes nothing from this ban. "Never edit X and forget Y" bans only the two together.
  const startsMore = is(tokens[end - 1], "or") || isBan(tokens[end]) || is(tokens[end], "employing", "invoking");
  const addsMore = !looksBack && startsMore && is(tokens[end - 1], "and", "or") && endsTarget(tokens, end - 2);
  const endsClause =
    end === tokens.length ||
    // A second ban at the very end only stresses the first: "não rode X de jeito nenhum".
    (end === tokens.length - 1 && is(tokens[end], "never")) ||
    is(tokens[end], "stop", "comma", "reasons") ||
    (addsMore && !tokens.slice(end).some((later) => is(later, "occasions")));
  if (((looksBack || denies) && !endsClause) || (looksBack && denies)) return undefined;

  if (!looksBack && is(token, "readOnly") && at > 0 && tokens[at + 1]?.text !== ":") return undefined;

  const stated = is(token, "readOnly") ? "edit" : actionOf(verbs);
  // "`x` is forbidden" and "`x` is never allowed" need no verb.
  const isPredicate = is(token, "banned") || tokens.slice(at, end).some((later) => is(later, "may"));
  if (looksBack && stated === undefined && !isPredicate) return undefined;
  const action = stated ?? "run";
  const subjects = looksBack ? subjectsOf(tokens, at, action) : targets;
  // A bare name such as `dist` is a path only beside a word such as "folder".
  const isStated = action === "run" ? stated !== undefined : tokens.some((other) => is(other, "targetNouns"));
  const names = subjects.flatMap((target) =>
    action !== "run" && namesKindOfFile(target, tokens) ? `*${target.text}` : namesOf(target, action, isStated),
  );
  if (names.length === 0) return undefined;
  // A list that goes on in words, "X, Y, or another tool to …", ends in what narrows all of it.
  const goesOnInWords =
    is(tokens[end], "comma") &&
    is(tokens[end + 1], "or") &&
    tokens.slice(end + 2).filter((later) => is(later, "other")).length > 2;
  const isNarrowed =
    !endsClause || goesOnInWords || goesOnToCondition(tokens, end) || (!looksBack && hasPreamble(tokens, at));
  const isPartial = subjects.some((target, index) => {
    const between =
      index > 0 ? tokens.slice(tokens.indexOf(subjects[index - 1] ?? target) + 1, tokens.indexOf(target)) : [];
    return between.length > 0 && !between.some((word) => is(word, "and", "or", "comma"));
  });
  return { action, targets: names, isQualified: isNarrowed || isPartial || is(token, "avoid"), isPartial };
}

function reachOf(tokens: readonly BanSegment[], start: number): BanExtent {
  const verbs: BanSegment[] = [];
  const targets: BanSegment[] = [];
  let end = start;
  for (; end < tokens.length; end++) {
    const token = tokens[end] as BanSegment;
    if (isTarget(token)) targets.push(token);
    // Chinese can put the verb last.
    else if (targets.length === 0 ? isVerb(token) : verbs.length === 0 && is(token, "modifying", "reading"))
      verbs.push(token);
    else if (is(token, "comma")) {
      // "Never X, Y or Z" goes on, and "never X, use Y" does not.
      const next = tokens[is(tokens[end + 1], "and", "or") ? end + 2 : end + 1];
      const listsVerbs =
        targets.length === 0 && is(tokens[end - 1], "modifying", "reading") && is(next, "modifying", "reading");
      const isStress =
        verbs.length + targets.length === 0 && (end === start ? is(next, "padding", "never") : isVerb(next));
      if (!listsVerbs && !isStress && !(targets.length > 0 && isTarget(next))) break;
    } else if (token.text === ":" && targets.length === 0) continue;
    else if (!isPadding(token) && !(is(token, "never") && verbs.length + targets.length === 0)) break;
  }
  return { verbs, targets, end };
}

const ACTIONS = [
  ["reading", "read"],
  ["modifying", "edit"],
  ["invoking", "run"],
] as const;

function actionOf(verbs: readonly BanSegment[]): Ban["action"] | undefined {
  return ACTIONS.find(([list]) => verbs.some((verb) => is(verb, list)))?.[1];
}

/** What the sentence opens with, if it names nothing else before the ban. */
function subjectsOf(tokens: readonly BanSegment[], ban: number, action: Ban["action"]): BanSegment[] {
  const before = tokens.slice(0, ban);
  const afterOpening = before.findIndex(
    (token) => !isTarget(token) && !isPadding(token) && !is(token, "comma", "employing", "invoking"),
  );
  if (afterOpening < 0) return before.filter(isTarget);
  // A path may be described first. Any further path could be the one that is meant.
  const namesOther = before.slice(afterOpening).some((token) => is(token, "literal") && isPath(token.text));
  // A word right after it, other than "is" or the like, picks out some of its files.
  const isNarrowed = isTarget(before[afterOpening - 1]) && is(before[afterOpening], "other");
  return action === "run" || namesOther || isNarrowed ? [] : before.slice(0, afterOpening).filter(isTarget);
}

/** "`.api` files" names a kind of file, and "`.env` files" does not. */
function namesKindOfFile(target: BanSegment, tokens: readonly BanSegment[]): boolean {
  const at = tokens.indexOf(target);
  return isExtension(target.text) && (is(tokens[at + 1], "pluralFiles") || is(tokens[at - 1], "pluralFiles"));
}

function namesOf(target: BanSegment, action: Ban["action"], isStated: boolean): string[] {
  const { text } = target;
  if (action !== "run") return is(target, "literal") && (isPath(text) || (isStated && couldBePath(text))) ? [text] : [];
  if (is(target, "forcePush")) return [FORCE_PUSH];
  if (text === "--no-verify") return SKIPPING_HOOKS;
  return isCommand(text) || (isStated && couldBeCommand(text)) ? [text] : [];
}

const goesOnToCondition = (tokens: readonly BanSegment[], end: number): boolean =>
  is(tokens[end], "comma", "stop") && tokens[end]?.text !== ";" && is(tokens[end + 1], "occasions");

/** "In a worktree, never X" holds only there. "Use Y, never X" and "never Y and never X" hold everywhere. */
function hasPreamble(tokens: readonly BanSegment[], ban: number): boolean {
  if (is(tokens[0], "occasions")) return true;
  const start = tokens.findLastIndex((token, at) => at < ban && is(token, "stop")) + 1;
  const clause = tokens.slice(start, ban).filter((token) => !isPadding(token) && !is(token, "comma", "reasons"));
  if (clause.length === 0 || is(tokens[ban - 1], "reasons")) return false;
  const earlier = banJustBefore(tokens, ban);
  if (earlier !== undefined) return hasPreamble(tokens, earlier);
  return !is(clause[0], "employing", "invoking", ...DEMANDS) || clause.some((token) => is(token, "occasions"));
}

/** The position of a ban from whose targets only a comma or a conjunction parts this one. */
function banJustBefore(tokens: readonly BanSegment[], ban: number): number | undefined {
  const lastTarget = tokens.findLastIndex((token, at) => at < ban && !is(token, "comma", "and", "or"));
  const earlier = tokens.findLastIndex((token, at) => at < ban && is(token, ...BANS));
  if (earlier < 0 || lastTarget === ban - 1 || !endsTarget(tokens, lastTarget)) return undefined;
  return reachOf(tokens, earlier + 1).end > lastTarget ? earlier : undefined;
}
