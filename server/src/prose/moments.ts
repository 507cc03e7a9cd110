/** Reads when something is to be run: "before you open a pull request", "after editing `*.proto`". */
import { isPath } from "../syntax/path-spelling";
import { isPlainlyCommand } from "./bare-literals";
import type { ListName } from "./language";
import { has, lengthAt, matchesIn, skipped, without, type Match } from "./phrases";
import { BANS, DEMANDS } from "./polarity";
import { countWords, isChinese, isPunctuation, type Token, type Tokens } from "./tokens";

/** In the order of the work, so that a check before the first of several is in time for all. */
const MOMENTS = ["commit", "push", "pr", "finish"] as const;
export type Moment = (typeof MOMENTS)[number];

/** The phrase that names a moment. */
export interface Occasion extends Match {
  readonly moment: Moment | "edit";
  /** Whether it holds only for some commits or edits, as "before committing Ruby changes" does. */
  readonly isNarrowed: boolean;
  /** The edited files that it spells. */
  readonly paths: readonly string[];
  /** Whether it is worded as a ban: "never commit without". */
  readonly isGate?: boolean;
}

const PHRASES = { commit: "beforeCommit", push: "beforePush", pr: "beforePr", finish: "beforeFinish" } as const;
const EVENTS: Record<Moment, ListName[]> = {
  commit: ["commit"],
  push: ["push"],
  pr: ["pullRequest", "submitting", "merge"],
  finish: ["finishing"],
};
export const COMMANDS_OF_MOMENTS = { commit: "git commit", push: "git push", pr: "gh pr create" } as const;
const FILLERS = ["padding", "work"] as const;
/** With one of these, what the moment is for begins, or a reason. */
const ENDINGS = ["run", "employing", "reasons", "because", "but", "except", "before", ...DEMANDS, ...BANS] as const;
/** How many tokens may stand between "after" and "changes". */
const EDIT_REACH = 5;

/** Every moment has a word of one of these, which is quick to look for. */
export const MOMENT_SIGNS = [
  ...Object.values(PHRASES),
  "afterEdit",
  "before",
  "after",
  "editing",
  "adding",
  "lacking",
] as const;

export const occasionIn = (tokens: Tokens): Occasion | undefined => gateIn(tokens) ?? eventIn(tokens) ?? editIn(tokens);

/** Whether a label names a moment, and no further condition. */
export function isMomentOnly(label: Tokens): boolean {
  const occasion = occasionIn(label);
  return occasion !== undefined && !occasion.isNarrowed && occasion.paths.length === 0 && occasion.from <= 1;
}

function eventIn(tokens: Tokens): Occasion | undefined {
  for (const { from, to } of matchesIn(tokens, "before")) {
    const events = eventsAt(tokens, to);
    if (events) return withObject(tokens, { from, ...events });
  }
  for (const moment of MOMENTS) {
    const [match] = matchesIn(tokens, PHRASES[moment]);
    if (!match) continue;
    // Chinese has the object before the moment.
    return isChinese(tokens[match.to - 1] as Token)
      ? { ...match, moment, isNarrowed: false, paths: [] }
      : withObject(tokens, { ...match, moment });
  }
  return undefined;
}

/** "Never commit without running the checks" asks for them before a commit. */
function gateIn(tokens: Tokens): Occasion | undefined {
  const [ban] = matchesIn(tokens, ...BANS);
  const events = ban && eventsAt(tokens, ban.to);
  if (!events || has(tokens, "consent")) return undefined;
  const at = skipped(tokens, events.to, ...FILLERS);
  const to = at + lengthAt(tokens, at, ["lacking"]);
  // "Unless the tests pass" names a check, and any other exception lifts the rule.
  const isLifted = has(has(tokens.slice(to), "passing") ? tokens.slice(to) : tokens, "except");
  return to > at && !isLifted
    ? { from: ban.from, to, moment: events.moment, isNarrowed: false, paths: [], isGate: true }
    : undefined;
}

/** The earliest of those that are named from a position on: "committing or opening a pull request". */
function eventsAt(tokens: Tokens, from: number): { moment: Moment; to: number } | undefined {
  for (let at = from; at < tokens.length;) {
    const spelled = MOMENTS.find((one) => one !== "finish" && COMMANDS_OF_MOMENTS[one] === tokens[at]?.literal);
    const moment = spelled ?? MOMENTS.find((one) => lengthAt(tokens, at, EVENTS[one]) > 0);
    if (moment) {
      const to = at + (spelled ? 1 : lengthAt(tokens, at, EVENTS[moment]));
      const joint = skipped(
        tokens,
        skipped(tokens, to, ...FILLERS) + Number(tokens[to]?.text === ","),
        "and",
        "or",
        "before",
      );
      const more = eventsAt(tokens, joint);
      // In "before submitting a pull request" and "before finalizing a commit", the noun says more.
      const isEarlier = more && MOMENTS.indexOf(more.moment) < MOMENTS.indexOf(moment);
      return { moment: isEarlier ? more.moment : moment, to: more?.to ?? to };
    }
    const length = lengthAt(tokens, at, FILLERS);
    if (length === 0) break;
    at += length;
  }
  return undefined;
}

function withObject(tokens: Tokens, event: Match & { moment: Moment }): Occasion {
  const to = endOfObject(tokens, event.to);
  const object = without(tokens.slice(event.to, to), ...FILLERS, "routine");
  return { ...event, to, isNarrowed: countWords(object) > 0, paths: [] };
}

function editIn(tokens: Tokens): Occasion | undefined {
  const match = editAfterOpener(tokens) ?? editBeforeCloser(tokens) ?? matchesIn(tokens, "afterEdit")[0];
  if (!match) return undefined;
  const words = tokens.slice(match.from, match.to);
  const general = ["afterEdit", "after", "closesAfter", "whenever", "editing", "and", "or", "targetNouns"] as const;
  const others = without(words, ...general, ...FILLERS).filter((token) => !isPathToken(token));
  const paths = words.flatMap((token) => (isPathToken(token) ? (token.literal ?? []) : []));
  return {
    ...match,
    moment: "edit",
    isNarrowed: countWords(others) > 0 || (paths.length === 0 && has(without(words, "afterEdit"), "adding")),
    paths,
  };
}

function editAfterOpener(tokens: Tokens): Match | undefined {
  for (const { from, to } of matchesIn(tokens, "after", "whenever")) {
    const verbs: ListName[] = lengthAt(tokens, from, ["after"]) > 0 ? ["editing", "adding"] : ["editing"];
    const end = endOfObject(tokens, to);
    const [verb] = matchesIn(tokens.slice(to, end), ...verbs);
    if (verb && verb.from <= EDIT_REACH) return { from, to: end };
  }
  return undefined;
}

/** Chinese closes the phrase: "修改 `a.proto` 后". */
function editBeforeCloser(tokens: Tokens): Match | undefined {
  const [closer] = matchesIn(tokens, "closesAfter");
  if (!closer) return undefined;
  const from = tokens.findLastIndex((token, at) => at < closer.from && isPunctuation(token)) + 1;
  return has(tokens.slice(from, closer.from), "editing", "adding") ? { from, to: closer.to } : undefined;
}

const isPathToken = (token: Token | undefined): boolean =>
  token?.literal !== undefined && isPath(token.literal) && !isPlainlyCommand(token.literal);

/** Where the words end that say what is committed or edited. */
function endOfObject(tokens: Tokens, from: number): number {
  const end = tokens.findIndex((token, at) => {
    if (at < from) return false;
    const next = tokens[skipped(tokens, at + 1, "and", "or")];
    if (isPunctuation(token)) return token.word?.role !== "comma" || !isPathToken(next);
    if (token.literal !== undefined) return isPlainlyCommand(token.literal);
    // "To" opens a purpose, but for "changes to the API" and "pushing to main".
    if (token.word?.role === "toward")
      return lengthAt(tokens, at - 1, ["editing"]) === 0 && !has(tokens.slice(at, at + 3), "mainBranch", "work");
    if (token.word?.role === "and") return !isPathToken(next) && lengthAt(tokens, at + 1, ["editing", "adding"]) === 0;
    return lengthAt(tokens, at, ENDINGS) > 0;
  });
  return end < 0 ? tokens.length : end;
}
