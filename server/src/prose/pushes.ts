/** Reads a ban on pushes to a branch: "never push directly to `main`". */
import { splitAt, unique } from "../base/collections";
import { has, is, segmentsOf } from "./phrases";
import { BANS } from "./polarity";
import { qualifierOf, type Qualifier } from "./qualifiers";
import type { Tokens } from "./tokens";

const PADDING = [
  "padding",
  "targetNouns",
  "toward",
  "within",
  "branch",
  "invoking",
  "gitVerbs",
  "and",
  "or",
  "must",
  "filler",
] as const;
const LISTS = [
  ...BANS,
  "no",
  "push",
  "forcePush",
  "commit",
  "mainBranch",
  "otherActors",
  "reasons",
  "occasions",
  ...PADDING,
] as const;
const USUAL_BRANCH = /^(?:main|master|develop|dev|trunk|production|staging)$/;
const REMOTE = /^(?:origin|upstream|remote|fork|heroku)$|[./]/;
const BRANCH_NAME = /^(?:origin\/)?([\w][\w./-]*)$/;

export interface PushBan {
  readonly command: string;
  readonly branches: readonly string[];
  readonly qualifier: Qualifier | undefined;
}

export function pushBanIn(tokens: Tokens): PushBan | undefined {
  if (!has(tokens, "push", "forcePush") && !tokens.some(({ literal }) => literal === "git push")) return undefined;
  const all = segmentsOf(tokens, LISTS);
  const isPush = (segment: (typeof all)[number]) => is(segment, "push", "forcePush") || segment.text === "git push";
  const clauses = splitAt(
    all,
    (segment) => is(segment, "stop", "comma") || (is(segment, "reasons") && !is(segment, ...PADDING)),
  );
  const clause = clauses.find(
    (segments) => segments.some(isPush) && segments.some((segment) => is(segment, ...BANS, "no")),
  );
  const named = new Set(tokens.map(({ text }) => text));
  const branchesOf = (segment: (typeof all)[number]): string[] => {
    if (isPush(segment)) return [];
    if (is(segment, "literal")) return BRANCH_NAME.exec(segment.text)?.slice(1) ?? [];
    if (USUAL_BRANCH.test(segment.text)) return [segment.text];
    return is(segment, "mainBranch")
      ? ["main", "master"].filter((name) => named.has(name) || !(named.has("main") || named.has("master")))
      : [];
  };
  // In "push to `develop` and never to `main`", only what follows the ban is forbidden.
  const ban = clause?.findIndex((segment) => is(segment, ...BANS, "no")) ?? 0;
  const isPredicate = clause?.slice(ban).every((segment) => branchesOf(segment).length === 0);
  const branches = unique(clause?.slice(isPredicate ? 0 : ban).flatMap(branchesOf) ?? []);
  // "Never push `.env`" names a file.
  const isOfBranch = clause?.some(
    (segment, at) =>
      is(segment, "branch") ||
      branchesOf(segment).some(
        (name) => USUAL_BRANCH.test(name) || (is(clause[at - 1], "toward") && !REMOTE.test(name)),
      ),
  );
  if (!clause || branches.length === 0 || !isOfBranch) return undefined;
  const isUnderstood = (segment: (typeof all)[number]) =>
    isPush(segment) || branchesOf(segment).length > 0 || is(segment, ...BANS, "no", "commit", ...PADDING);
  const others = clause.filter((segment) => !isUnderstood(segment));
  const condition = clauses.find((other) => other !== clause && is(other[0], "occasions"));
  // Words between the ban and the push make it a ban on something else, and most words before it a description.
  const [first] = others;
  const isAside = first && clause.indexOf(first) < Math.max(ban, clause.findIndex(isPush));
  const isForced = clause.filter(isPush).every((segment) => is(segment, "forcePush"));
  const limit = !isAside ? "condition" : is(first, "otherActors") ? "actor" : "use";
  const words = first ? (isAside ? [first] : clause.slice(clause.indexOf(first))) : condition;
  return {
    command: isForced ? "git push --force" : "git push",
    branches,
    qualifier: words && qualifierOf(limit, words),
  };
}
