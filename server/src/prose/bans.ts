/** The grammar of a ban: "never run X or Y", "X must not be edited", "X is generated; do not edit it". */
import { isCommand, isProgram } from "../commands/programs";
import { PACKAGE_MANAGERS } from "../ecosystems";
import { couldBePath, isExtension, isPath } from "../syntax/path-spelling";
import { couldBeCommand, isGitSubcommand, isPlainlyCommand } from "./bare-literals";
import type { ListName } from "./language";
import { has, is, startsWith, type Segment } from "./phrases";
import { BANS, DEMANDS } from "./polarity";
import { qualifierOf, type Qualifier } from "./qualifiers";
import { isChinese } from "./tokens";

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

export interface Ban {
  readonly action: "run" | "edit" | "read";
  readonly targets: readonly string[];
  /** The words around it that narrow or soften it. */
  readonly qualifier: Qualifier | undefined;
}

/** The tokens from a ban to the first word that is no part of it. */
interface BanExtent {
  readonly verbs: readonly BanSegment[];
  readonly targets: readonly BanSegment[];
  readonly end: number;
  /** Words before a target that pick out a part of it, or some of its uses: "the version in", "bare". */
  readonly modifiers: readonly BanSegment[];
}

/** Only git has this flag, so the flag alone names these commands. */
const SKIPPING_HOOKS = ["git commit --no-verify", "git push --no-verify"];
const FORCE_PUSH = "git push --force";
/** How many words may name what a list then spells: "destructive git commands". */
const MAX_DESCRIPTION = 4;
/** `<name>` and `{name}` stand for some names, and no hook could tell which. */
export const SLOT = /<[\w ./|-]+>|(?<!\$)\{[\w-]+\}/;

const isVerb = (token?: BanSegment) => is(token, ...VERBS);
const isTarget = (token?: BanSegment) =>
  is(token, "literal", "forcePush", "skippingHooks") || (is(token, "amending") && !isVerb(token));
const isPadding = (token?: BanSegment) => is(token, ...PADDING);
/** Whether a target ends at this position, alone or with its noun: "the `gen` folder". */
const endsTarget = (tokens: readonly BanSegment[], at: number) =>
  isTarget(tokens[at]) || (is(tokens[at], "targetNouns") && isTarget(tokens[at - 1]));
const isBan = (token?: BanSegment) => is(token, ...BANS, "avoid", "readOnly");

const isFlag = (token?: BanSegment) => is(token, "literal") && /^--?[a-z]/i.test(token?.text ?? "");
const roleOf = (token?: BanSegment) => token?.tokens?.[0]?.word?.role;
const says = (token: BanSegment | undefined, ...lists: ListName[]) => has(token?.tokens ?? [], ...lists);
/** A noun or an adjective, which cannot turn a ban round as "except" or "without" does. */
const isContent = (token?: BanSegment) =>
  is(token, "other") &&
  [undefined, "unknown", "thing", "qualifier", "action", "title", "caveat", "filler"].includes(roleOf(token));

export function bansIn(segments: readonly BanSegment[]): Ban[] {
  const tokens = withPlaceFirst(withFlagsJoined(segments));
  const prescribes = (at: number) =>
    is(
      tokens
        .slice(startOfClause(tokens, is(tokens[at - 1], "stop") ? at - 1 : at))
        .find((token) => !isPadding(token) && !is(token, "always")),
      "employing",
      "invoking",
    );
  return tokens.flatMap((token, at) => {
    const isParted = is(tokens[at - 1], "comma", "stop");
    const denies =
      is(token, "no", "insteadOf") &&
      ((at === 0 && !is(token, "insteadOf")) ||
        ((isParted || is(token, "insteadOf")) && prescribes(at)) ||
        (isParted && isBareDenial(tokens, at)));
    if (!isBan(token) && !denies) return [];
    const reach = reachOf(tokens, at + 1);
    const first = banOver(tokens, at, (!denies && listAfter(tokens, reach)) || reach, denies);
    if (!first) return [];
    const others = furtherReaches(tokens, reach).flatMap((further) => banOver(tokens, at, further, denies) ?? []);
    return [first, ...others.map((ban) => ({ ...ban, qualifier: ban.qualifier ?? first.qualifier }))];
  });
}

const startOfClause = (tokens: readonly BanSegment[], position: number): number =>
  tokens.findLastIndex((token, at) => at < position && is(token, "stop")) + 1;

/** Nothing is described by its lack of `--no-verify`, nor by that of a second package manager. */
function isBareDenial(tokens: readonly BanSegment[], at: number): boolean {
  const isManager = (token?: BanSegment) => PACKAGE_MANAGERS.has(token?.text ?? "");
  const next = tokens[at + 1];
  return (
    is(next, "forcePush") || next?.text === "--no-verify" || (isManager(next) && tokens.slice(0, at).some(isManager))
  );
}

/** Chinese has a place between a ban and its verb, where other languages have it before both. */
function withPlaceFirst(tokens: readonly BanSegment[]): readonly BanSegment[] {
  const ban = tokens.findIndex((token, at) => isBan(token) && isChinese(token) && roleOf(tokens[at + 1]) === "within");
  const verb = tokens.findIndex((token, at) => at > ban && (isVerb(token) || is(token, "literal", "stop", "comma")));
  if (ban < 0 || !is(tokens[verb], "invoking")) return tokens;
  return [
    ...tokens.slice(0, ban),
    ...tokens.slice(ban + 1, verb),
    ...tokens.slice(ban, ban + 1),
    ...tokens.slice(verb),
  ];
}

/** "`--admin` with `gh pr merge`" and "`git push` with `--force`" each name one command. */
function withFlagsJoined(tokens: readonly BanSegment[]): readonly BanSegment[] {
  const flag = tokens.findIndex(isFlag);
  const isCommandAt = (at: number) => is(tokens[at], "literal") && isCommand(tokens[at]?.text ?? "");
  const isLink = (token: BanSegment) =>
    ["using", "within", "toward"].includes(roleOf(token) ?? "") || is(token, "targetNouns", "padding");
  const partner = tokens.findIndex((_, at) => {
    const between = tokens.slice(Math.min(at, flag) + 1, Math.max(at, flag));
    return flag >= 0 && isCommandAt(at) && between.length > 0 && between.every(isLink);
  });
  const [command, option] = [tokens[partner], tokens[flag]];
  if (!command || !option) return tokens;
  const joined = { ...command, text: `${command.text} ${option.text}` };
  return [...tokens.slice(0, Math.min(partner, flag)), joined, ...tokens.slice(Math.max(partner, flag) + 1)];
}

/** "Never run destructive commands (`a`, `b`)" names its targets in words, and then spells them. */
function listAfter(tokens: readonly BanSegment[], { verbs, targets, end }: BanExtent): BanExtent | undefined {
  const opener = tokens.findIndex(
    (token, at) => at >= end && !isContent(token) && !isPadding(token) && !is(token, "comma"),
  );
  if (verbs.length === 0 || targets.length > 0 || opener < 0) return undefined;
  const description = tokens.slice(tokens.indexOf(verbs[0] as BanSegment) + 1, opener);
  const start = is(tokens[opener + 1], "forExample") ? opener + 1 : opener;
  const list = reachOf(tokens, start + (is(tokens[start + 1], "comma") ? 2 : 1));
  const closer = tokens.findIndex(
    (token, at) => at >= list.end && !is(token, "comma") && !says(token, "continuations"),
  );
  const isWhole = list.verbs.length + list.modifiers.length === 0 && (closer < 0 || is(tokens[closer], "stop"));
  const isOfKind = description.some((token) => is(token, "targetNouns"));
  // After "never run it by hand", one command is as likely the thing to use.
  const mayBeRemedy =
    list.targets.length === 1 &&
    verbs.every((verb) => !is(verb, "modifying")) &&
    description.some((token) => says(token, "manners"));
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
function furtherReaches(tokens: readonly BanSegment[], { end, targets }: BanExtent): BanExtent[] {
  const goesOn = targets.length > 0 && is(tokens[end - 1], "or") && endsTarget(tokens, end - 2);
  const next = goesOn && isVerb(tokens[end]) ? reachOf(tokens, end) : undefined;
  return next && next.targets.length > 0 ? [next, ...furtherReaches(tokens, next)] : [];
}

/** What the ban at `at` forbids within one reach. */
function banOver(
  tokens: readonly BanSegment[],
  at: number,
  { verbs, targets, end, modifiers }: BanExtent,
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
  // "Use pnpm instead of npm for …" holds for all that a package manager is for.
  const isChoice = denies && choosesProgram(tokens.slice(0, at), targets);
  if (((looksBack || (denies && !isChoice)) && !endsClause) || (looksBack && denies)) return undefined;

  if (!looksBack && is(token, "readOnly") && at > 0 && tokens[at + 1]?.text !== ":") return undefined;

  // In "`a.py` has `Catalog` (immutable)", the word is not said of the file.
  if (
    looksBack &&
    is(token, "readOnly") &&
    tokens
      .slice(0, at)
      .some(
        (other) => is(other, "literal") && !isPath(other.text) && tokens.indexOf(other) > tokens.findIndex(isTarget),
      )
  )
    return undefined;

  const stated = is(token, "readOnly") ? "edit" : actionOf(verbs);
  // "`x` is forbidden" and "`x` is never allowed" need no verb.
  const isPredicate = is(token, "banned") || tokens.slice(at, end).some((later) => is(later, "may"));
  if (looksBack && stated === undefined && !isPredicate) return undefined;
  const action = stated ?? "run";
  const subjects = looksBack ? subjectsOf(tokens, at, action) : targets;
  // A bare name such as `dist` is a path only beside a word such as "folder".
  const names = subjects.flatMap((target) => {
    const place = tokens.indexOf(target);
    const isStated =
      action === "run"
        ? stated !== undefined || isChoice
        : [place - 1, place + 1].some((near) => is(tokens[near], "targetNouns"));
    return action !== "run" && namesKindOfFile(target, tokens) ? `*${target.text}` : namesOf(target, action, isStated);
  });
  if (names.length === 0) return undefined;

  const part = partNamedBy(subjects, tokens) ?? (modifiers.length > 1 ? modifiers : undefined);
  // "Never `git add` the file" is about that file.
  const object =
    action === "run" && !looksBack ? tokens.slice(tokens.indexOf(subjects.at(-1) as BanSegment) + 1, end) : [];
  if (says(object[0], "articles") && verbs.length === 0)
    return { action, targets: names, qualifier: qualifierOf("use", object) };
  const isPreference =
    is(token, "insteadOf") && !isChoice && !tokens.slice(0, at).some((other) => is(other, ...DEMANDS));
  const narrowing = endsClause
    ? laterCondition(tokens, end)
    : narrowingAt(tokens, end, isChoice || is(subjects[0], "forcePush"));
  const qualifier =
    (token && (is(token, "avoid") || isPreference) ? qualifierOf("advice", [token]) : undefined) ??
    (part && qualifierOf(action === "run" ? "use" : "part", part)) ??
    weaker(looksBack ? undefined : preambleOf(tokens, at, isChoice), narrowing) ??
    (modifiers.length > 0 ? qualifierOf("condition", modifiers) : undefined);
  return { action, targets: names, qualifier };
}

const programOf = ({ text }: BanSegment): string => text.split(" ", 1)[0] ?? "";

/** Whether one program is set against others, and not one use of a program against another. */
function choosesProgram(before: readonly BanSegment[], targets: readonly BanSegment[]): boolean {
  const chosen = before
    .filter((token) => is(token, "literal"))
    .map(programOf)
    .filter(isProgram);
  return targets.every(
    (target) =>
      isProgram(programOf(target)) &&
      !chosen.includes(programOf(target)) &&
      (chosen.length > 0 || PACKAGE_MANAGERS.has(target.text)),
  );
}

const weaker = (one: Qualifier | undefined, other: Qualifier | undefined) =>
  other?.limit === "use" ? other : (one ?? other);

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
  const opener = words.find((word) => !says(word, "manners") || is(word, "together"));
  const isPlaceOrTime =
    ["within", "when", "except", "before", "after"].includes(roleOf(opener) ?? "") ||
    says(opener, "containers", "liveSystems") ||
    opener?.text === "from" ||
    opener?.text === "against";
  const isPurpose = opener?.text === "for" || words.some((word) => is(word, "together"));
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

function reachOf(tokens: readonly BanSegment[], start: number): BanExtent {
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
    else if (says(token, "requiring")) break;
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
  const isPart = verbs.some((verb) => says(verb, "editing")) && roleOf(words.at(-1)) === "within";
  return isPart && words.length <= MAX_DESCRIPTION ? words : [];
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
  const label = tokens.findIndex((token) => isTarget(token) || is(token, "stop"));
  const before = tokens.slice(action !== "run" && tokens[label]?.text === ":" ? label + 1 : 0, ban);
  const afterOpening = before.findIndex(
    (token) =>
      (!isTarget(token) && !isPadding(token) && !is(token, "comma", "employing", "invoking")) ||
      // What a file is made from is the very thing to edit.
      (action !== "run" && says(token, "instruments")),
  );
  if (afterOpening < 0) return before.filter(isTarget);
  // A path may be described first. Any further path could be the one that is meant, unless it is what the first is made from.
  const namesOther = before.some(
    (token, at) =>
      at >= afterOpening && is(token, "literal") && isPath(token.text) && !says(before[at - 1], "instruments"),
  );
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
  if (action !== "run")
    return is(target, "literal") && (namesPath(text) || (isStated && couldBePath(text))) ? [text] : [];
  if (is(target, "forcePush")) return [FORCE_PUSH];
  if (is(target, "amending")) return ["git commit --amend"];
  if (isGitSubcommand(text)) return [`git ${text}`];
  if (text === "--no-verify" || is(target, "skippingHooks")) return SKIPPING_HOOKS;
  return isCommand(text) || (isPlainlyCommand(text) && text.includes(" ")) || (isStated && couldBeCommand(text))
    ? [text]
    : [];
}

/** A name with a space in it needs a slash or an extension at its end, to be told from a command or a phrase. */
const namesPath = (text: string): boolean =>
  isPath(text.replace(new RegExp(SLOT, "g"), "x")) ||
  (/\/$|\/\*+$|\w\.\w+$/.test(text) &&
    !isPlainlyCommand(text) &&
    text.split(" ").every((word) => couldBePath(word) && !word.startsWith("-")));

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
  if (clause.some((token) => says(token, "otherActors"))) return qualifierOf("actor", words);
  const joint = words.findLast((token) => !is(token, "padding", "must"));
  const isParted = is(joint, "comma", "and") || roleOf(joint) === "but";
  const isPlace =
    ["within", "when"].includes(roleOf(words[0]) ?? "") ||
    words.some((word) => says(word, "closesWithin", "closesWhen"));
  if (!isParted && !(isPlace && isChinese(words[0] ?? { text: "" }))) return qualifierOf("use", words);
  if (isPlace) return qualifierOf("condition", words);
  if (!isOrder(words, is(joint, "and"))) return qualifierOf("use", words);
  // An order before a ban is no condition on it: "Stage files by name, and never run …".
  // A ban with no verb of its own holds only for that task: "Revert with the editor, never `git checkout`".
  return is(tokens[ban + 1], "literal") ? qualifierOf("condition", words) : undefined;
}

/** No list has all verbs. Before "and never", a clause is an order unless it opens as a subject does. */
function isOrder(words: readonly BanSegment[], isJoined: boolean): boolean {
  const tokens = words.flatMap((word) => word.tokens ?? []);
  if (startsWith(tokens, "stepVerbs", "habitVerbs", ...BANS)) return !is(words[0], "literal");
  const [first] = words;
  if (!first || has(tokens, "people", "is", "automatic")) return false;
  return (
    isChinese(first) ||
    (isJoined &&
      is(first, "other") &&
      !says(first, "articles") &&
      !tokens
        .slice(0, 2)
        .some(({ text }) => /[^s]s$/.test(text) && !has(tokens.slice(1, 2), "articles", "targetNouns")))
  );
}

/** The position of a ban from whose targets only a comma or a conjunction parts this one. */
function banJustBefore(tokens: readonly BanSegment[], ban: number): number | undefined {
  const lastTarget = tokens.findLastIndex((token, at) => at < ban && !is(token, "comma", "and", "or"));
  const earlier = tokens.findLastIndex((token, at) => at < ban && is(token, ...BANS));
  if (earlier < 0 || lastTarget === ban - 1 || !endsTarget(tokens, lastTarget)) return undefined;
  return reachOf(tokens, earlier + 1).end > lastTarget ? earlier : undefined;
}
