/** The grammar of a ban: "never run X or Y", "X must not be edited", "X is generated; do not edit it". */
import { isCommand, isProgram } from "../commands/programs";
import { PACKAGE_MANAGERS } from "../ecosystems";
import { couldBePath, isExtension, isPath } from "../syntax/path-spelling";
import { endsClause, qualifierOfBan } from "./ban-qualifiers";
import {
  furtherReaches,
  isBan,
  isPadding,
  isTarget,
  isVerb,
  listAfter,
  reachOf,
  startOfClause,
  type BanExtent,
  type BanSegment,
} from "./ban-reach";
import { couldBeCommand, isGitSubcommand, isPlainlyCommand, opensWithLiteral } from "./bare-literals";
import { holds, is, roleOf } from "./phrases";
import type { Qualifier } from "./qualifiers";
import { isChinese } from "./tokens";

export interface Ban {
  readonly action: "run" | "edit" | "read";
  readonly targets: readonly string[];
  /** The words around it that narrow or soften it. */
  readonly qualifier: Qualifier | undefined;
}

/** Only git has this flag, so the flag alone names these commands. */
const SKIPPING_HOOKS = ["git commit --no-verify", "git push --no-verify"];
const FORCE_PUSH = "git push --force";
/** `<name>` and `{name}` stand for some names, and no hook could tell which. */
export const SLOT = /<[\w ./|-]+>|(?<!\$)\{[\w-]+\}/;

const isFlag = (token?: BanSegment) => is(token, "literal") && /^--?[a-z]/i.test(token?.text ?? "");

export function bansIn(segments: readonly BanSegment[]): Ban[] {
  const tokens = withPlaceFirst(withFlagsJoined(segments));
  return tokens.flatMap((token, at) => {
    if (!isBan(token) && !denies(tokens, at)) return [];
    const reach = reachOf(tokens, at + 1);
    const first = banOver(tokens, at, (isBan(token) && listAfter(tokens, reach)) || reach);
    if (!first) return [];
    const others = furtherReaches(tokens, reach).flatMap((further) => banOver(tokens, at, further) ?? []);
    return [first, ...others.map((ban) => ({ ...ban, qualifier: ban.qualifier ?? first.qualifier }))];
  });
}

/** What the ban at `at` forbids within one reach. */
function banOver(tokens: readonly BanSegment[], at: number, extent: BanExtent): Ban | undefined {
  const isDenial = !isBan(tokens[at]);
  const isChoice = isDenial && choosesProgram(tokens.slice(0, at), extent.targets);
  // "Use pnpm instead of npm for …" holds for all that a package manager is for.
  if (isDenial && (extent.targets.length === 0 || !(isChoice || endsClause(tokens, extent)))) return undefined;
  const stated = is(tokens[at], "readOnly") ? "edit" : actionOf(extent.verbs);
  const action = stated ?? "run";
  const subjects =
    extent.targets.length > 0 ? targetsAfter(tokens, at, extent) : targetsBefore(tokens, at, extent, stated);
  const targets = subjects.flatMap((target) =>
    action === "run" ? commandsNamedBy(target, stated !== undefined || isChoice) : pathsNamedBy(target, tokens),
  );
  if (targets.length === 0) return undefined;
  return {
    action,
    targets,
    qualifier: qualifierOfBan({ tokens, at, extent, subjects, isChoice, isOnCommands: action === "run" }),
  };
}

/** "Read-only" forbids what follows only as a label. */
const targetsAfter = (tokens: readonly BanSegment[], at: number, { targets }: BanExtent): readonly BanSegment[] =>
  is(tokens[at], "readOnly") && at > 0 && tokens[at + 1]?.text !== ":" ? [] : targets;

function targetsBefore(
  tokens: readonly BanSegment[],
  at: number,
  extent: BanExtent,
  stated: Ban["action"] | undefined,
): readonly BanSegment[] {
  // "`x` is forbidden" and "`x` is never allowed" need no verb.
  const isPredicate = is(tokens[at], "banned") || tokens.slice(at, extent.end).some((later) => is(later, "may"));
  // In "`a.py` has `Catalog` (immutable)", the word is not said of the file.
  const [, ...others] = tokens.slice(0, at).filter(isTarget);
  const isOfOther = is(tokens[at], "readOnly") && others.some(({ text }) => !isPath(text));
  if (!endsClause(tokens, extent) || (stated === undefined && !isPredicate) || isOfOther) return [];
  return subjectsOf(tokens, at, stated ?? "run");
}

/** "No" and "instead of" forbid only at the start, or after an order to use something else. */
function denies(tokens: readonly BanSegment[], at: number): boolean {
  if (!is(tokens[at], "no", "insteadOf")) return false;
  if (at === 0) return is(tokens[at], "no");
  const clause = tokens.slice(startOfClause(tokens, is(tokens[at - 1], "stop") ? at - 1 : at));
  const prescribes = is(
    clause.find((token) => !isPadding(token) && !is(token, "always")),
    "employing",
    "invoking",
  );
  return is(tokens[at - 1], "comma", "stop")
    ? prescribes || isBareDenial(tokens, at)
    : prescribes && is(tokens[at], "insteadOf");
}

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
      (action !== "run" && holds(token, "instruments")),
  );
  if (afterOpening < 0) return before.filter(isTarget);
  // A path may be described first. Any further path could be the one that is meant, unless it is what the first is made from.
  const namesOther = before.some(
    (token, at) =>
      at >= afterOpening && is(token, "literal") && isPath(token.text) && !holds(before[at - 1], "instruments"),
  );
  // A word right after it, other than "is" or the like, picks out some of its files.
  const isNarrowed = isTarget(before[afterOpening - 1]) && is(before[afterOpening], "other");
  return action === "run" || namesOther || isNarrowed ? [] : before.slice(0, afterOpening).filter(isTarget);
}

/** After "run", any name is a command. After "use", it may as well be a function. */
function commandsNamedBy(target: BanSegment, isRun: boolean): readonly string[] {
  const { text } = target;
  if (is(target, "forcePush")) return [FORCE_PUSH];
  if (is(target, "amending")) return ["git commit --amend"];
  if (text === "--no-verify" || is(target, "skippingHooks")) return SKIPPING_HOOKS;
  if (isGitSubcommand(text)) return [`git ${text}`];
  // With no verb, a quotation tends to be words not to write, which may open with "just" or "make".
  if (!isRun && target.tokens?.[0]?.kind === "quote" && !opensWithLiteral(text)) return [];
  return isCommand(text) || (isPlainlyCommand(text) && text.includes(" ")) || (isRun && couldBeCommand(text))
    ? [text]
    : [];
}

function pathsNamedBy(target: BanSegment, tokens: readonly BanSegment[]): readonly string[] {
  const [{ text }, at] = [target, tokens.indexOf(target)];
  const isBeside = (noun: "pluralFiles" | "targetNouns") => is(tokens[at - 1], noun) || is(tokens[at + 1], noun);
  if (!is(target, "literal")) return [];
  // "`.api` files" names a kind of file, and "`.env` files" does not.
  if (isExtension(text) && isBeside("pluralFiles")) return [`*${text}`];
  // A bare name such as `dist` is a path only beside a word such as "folder".
  return namesPath(text) || (isBeside("targetNouns") && couldBePath(text)) ? [text] : [];
}

/** A name with a space in it needs a slash or an extension at its end, to be told from a command or a phrase. */
const namesPath = (text: string): boolean =>
  isPath(text.replace(new RegExp(SLOT, "g"), "x")) ||
  (/\/$|\/\*+$|\w\.\w+$/.test(text) &&
    !isPlainlyCommand(text) &&
    text.split(" ").every((word) => couldBePath(word) && !word.startsWith("-")));
