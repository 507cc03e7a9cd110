/** Reads a statement into what a deny rule or a hook could enforce. */
import { groupBy, unique } from "../base/collections";
import { derived } from "../base/memo";
import { isCommand } from "../commands/programs";
import { FORMATTERS } from "../ecosystems";
import type { Document } from "../syntax/document";
import { isPath } from "../syntax/path-spelling";
import { enclosingSections } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { BAN_LISTS, bansIn, type Ban, type BanSegment } from "./bans";
import { couldBeCommand, tokensWithLiterals } from "./bare-literals";
import { labelOf } from "./label";
import { afterLast, endsWith, has, is, isWholly, segmentsOf, startsWith } from "./phrases";
import { BANS, DEMANDS } from "./polarity";
import { pushBanIn } from "./pushes";
import { isAsserted } from "./reading";
import { says, sentenceOf, tokensOf, type Sentence } from "./sentence";
import type { Tokens } from "./tokens";

export type Enforceable = {
  /** False if it has a condition or an exception, or only advises. A deny rule would then forbid more than it does. */
  readonly isAbsolute: boolean;
  /** Whether that is because it is about a part of a file, or one use of a command. */
  readonly isPartial?: boolean;
  /** The words that keep it from being absolute, as they are written. */
  readonly qualifier?: string;
  /** Whether those words make it mere advice, or a rule about something else than what it names. */
  readonly isLoose?: boolean;
} &
  /** With `branches`, it is a push, and forbidden only to those. */
  (
    | {
        readonly kind: "forbidden-command";
        readonly commands: readonly string[];
        readonly branches?: readonly string[];
      }
    /** The paths are as written: files, folders or globs. They may name nothing. */
    | { readonly kind: "protected-path"; readonly paths: readonly string[]; readonly access: "edit" | "read" }
    /** The user must agree before one of the commands is run, or one of the paths is edited. */
    | { readonly kind: "ask"; readonly commands: readonly string[]; readonly paths: readonly string[] }
    /** The command may be a tool's bare name. With no paths, it is for every file. */
    | { readonly kind: "after-edit"; readonly command: string; readonly paths: readonly string[] }
    /** A task is named in words, as in "run the type check", and has a command only in some project. */
    | {
        readonly kind: "check";
        readonly before: Moment;
        readonly commands: readonly string[];
        readonly tasks: readonly Task[];
      }
  );

const MOMENTS = { beforeCommit: "commit", beforePush: "push", beforeFinish: "finish" } as const;
export const MOMENT_LISTS = Object.keys(MOMENTS) as (keyof typeof MOMENTS)[];
export type Moment = (typeof MOMENTS)[keyof typeof MOMENTS] | "pr";

/** Whether it is an order about what it names, though it may have a scope or a condition. */
export const isFirm = ({ isAbsolute, isLoose }: Enforceable): boolean => isAbsolute || isLoose === false;

export const TASKS = ["typeCheck", "test", "lint", "build"] as const;
export type Task = (typeof TASKS)[number];

/** Longer than any rule. It bounds the work of reading one. */
const MAX_LENGTH = 600;
const RULE_LISTS = [...BANS, "no", "avoid", "readOnly", "afterEdit", ...MOMENT_LISTS] as const;
const HEDGES = ["hedges", "except", "without", "unasked"] as const;
const AFTER_EDIT_PADDING = ["padding", "targetNouns"] as const;
const AFTER_EDIT_LISTS = [
  "afterEdit",
  "invoking",
  "employing",
  "reasons",
  "and",
  "or",
  ...DEMANDS,
  ...AFTER_EDIT_PADDING,
] as const;

const CHECK_LISTS = [
  ...MOMENT_LISTS,
  ...TASKS,
  "invoking",
  "employing",
  "reasons",
  "and",
  "or",
  "sequence",
  ...DEMANDS,
  ...AFTER_EDIT_PADDING,
] as const;

/** "Before committing" is when a check is run, and takes nothing from a ban. */
const setsCondition = (text: string) =>
  (startsWith(tokensOf(text), "occasions") || endsWith(tokensOf(text), "closesWhen") || says(text, ...HEDGES)) &&
  !isWholly(tokensOf(text), ...MOMENT_LISTS, "afterEdit", "padding");

/** One for each kind of thing that it forbids or demands. */
export function enforceablesOf(statement: Statement): readonly Enforceable[] {
  const { text, leadIns, section, next } = statement;
  if (text.length > MAX_LENGTH) return [];
  const rules = rulesUnder(sentenceOf(leadIns[0]?.text ?? section?.title ?? ""))(sentenceOf(text));
  if (rules.length === 0 || !isAsserted(statement)) return [];
  const labels = [...leadIns.map((leadIn) => leadIn.text), ...enclosingSections(section).map(({ title }) => title)];
  const hasException =
    next !== undefined && next.section === section && startsWith(tokensOf(next.text), "except", "hedges", "unasked");
  return hasException || labels.some((label) => setsCondition(label) || isOnlyFor(label)) ? rules.map(softened) : rules;
}

/** "CI only". */
const isOnlyFor = (label: string): boolean =>
  says(label, "only") && says(label, "ci", "production", "staging", "development");

/** When the sentence, or else its label, says that something is to be run. */
export function momentOf(text: string): Moment | undefined {
  const list = MOMENT_LISTS.find((candidate) => says(text, candidate));
  return list && MOMENTS[list];
}

export const enforceableStatementsIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter((statement) => enforceablesOf(statement).length > 0),
);

const softened = (rule: Enforceable): Enforceable => ({ ...rule, isAbsolute: false });

const rulesUnder = derived((label: Sentence) => {
  const opening = openingOf(label);
  return derived(({ text, tokens: plain }: Sentence): readonly Enforceable[] => {
    const moment = momentOf(text) ?? momentOf(label.text);
    if (opening.length === 0 && !moment && !has(plain, ...RULE_LISTS)) return [];
    const tokens = tokensWithLiterals(text);
    const push = opening.length === 0 || has(plain, ...BANS) ? pushBanIn(plain) : pushBanIn(tokensOf(`never ${text}`));
    const bans: Enforceable[] = push
      ? [{ kind: "forbidden-command", commands: [push.command], branches: push.branches, isAbsolute: push.isAbsolute }]
      : forbiddenBy(tokens, opening);
    const rules =
      bans.length > 0 ? bans : [(moment ? checkIn(tokens, moment) : undefined) ?? afterEditIn(tokens) ?? []].flat();
    return has(tokens, ...HEDGES) ? rules.map(softened) : rules;
  });
});

/** Under "Don't:" or "Never edit these files:", an item completes the label's sentence. Empty for any other label. */
function openingOf({ text, tokens, words }: Sentence): readonly BanSegment[] {
  if (!has(tokens, ...BANS, "no", "readOnly")) return [];
  // "Never skip:" and "Do not remove:" ask for their items.
  if (words.some(({ role }) => role === "skip" || role === "remove")) return [];
  const { negation, terms } = labelOf(text);
  if (negation && terms.length === 0 && !has(tokens, "run", "use", "modifying"))
    return [{ kinds: ["never"], text: "" }];
  const opening = segmentsOf(tokensWithLiterals(text), BAN_LISTS).filter((part) => !is(part, "stop", "number"));
  return opening.some((part) => is(part, "literal", "other")) ? [] : opening;
}

function forbiddenBy(tokens: Tokens, opening: readonly BanSegment[]): Enforceable[] {
  // An order before a ban is no condition on it: "Stage files by name, and never run …".
  // A ban with no verb of its own holds only for that task: "Revert with the editor, never `git checkout`".
  const opensWithOrder = startsWith(tokens, "stepVerbs") && afterLast(tokens, ...BANS)?.[0]?.literal === undefined;
  const own = segmentsOf(tokens, BAN_LISTS).map((segment, at): BanSegment =>
    at === 0 && opensWithOrder && is(segment, "other") ? { ...segment, kinds: ["always"] } : segment,
  );
  const stated = bansIn(own);
  const bans = stated.length > 0 || opening.length === 0 ? stated : bansIn([...opening, ...own]);
  const literals = tokens.flatMap(({ literal }) => literal ?? []);
  return [...groupBy(bans, ({ action }) => action)].map(([action, alike]) => ruleAgainst(action, alike, literals));
}

function ruleAgainst(action: Ban["action"], bans: readonly Ban[], literals: readonly string[]): Enforceable {
  // Where one sentence has bans of both strengths, the absolute ones can be enforced on their own.
  const isAbsolute = bans.some((ban) => !ban.isQualified);
  const targets = unique(bans.flatMap((ban) => (isAbsolute && ban.isQualified ? [] : ban.targets)));
  const isPartial = !isAbsolute && bans.some((ban) => ban.isPartial);
  if (action !== "run") return { kind: "protected-path", paths: targets, access: action, isAbsolute, isPartial };
  // "Never `git push`; use `git push -u`" forbids only the bare form.
  const allowsVariant = literals.some(
    (literal) => !targets.includes(literal) && targets.some((command) => literal.startsWith(`${command} `)),
  );
  return { kind: "forbidden-command", commands: targets, isAbsolute: isAbsolute && !allowsVariant, isPartial };
}

function checkIn(sentence: Tokens, before: Moment): Enforceable | undefined {
  const all = segmentsOf(sentence, CHECK_LISTS);
  const verb = all.findIndex((token) => is(token, "invoking") || (is(token, "literal") && isCommand(token.text)));
  const end = all.findIndex(
    (token, at) => at > verb && (is(token, "stop") || (is(token, "reasons") && !is(token, "padding"))),
  );
  const tokens = all.slice(0, end < 0 ? undefined : end);
  if (verb < 0 || has(sentence, ...BANS)) return undefined;
  const literals = tokens.filter((token) => is(token, "literal")).map(({ text }) => text);
  const commands = literals.filter((text) => isCommand(text) || couldBeCommand(text));
  const tasks = commands.length > 0 ? [] : TASKS.filter((task) => tokens.some((token) => is(token, task)));
  if (commands.length + tasks.length === 0) return undefined;
  const isAbsolute = commands.length === literals.length && !tokens.some((token) => is(token, "other", "or"));
  return { kind: "check", before, commands, tasks, isAbsolute };
}

function afterEditIn(sentence: Tokens): Enforceable | undefined {
  if (!has(sentence, "afterEdit") || has(sentence, ...BANS)) return undefined;
  const tokens = segmentsOf(sentence, AFTER_EDIT_LISTS);
  const verb = tokens.findIndex((token) => is(token, "invoking", "employing"));
  const at = tokens.findIndex((token, index) => index > verb && !is(token, ...AFTER_EDIT_PADDING, "stop"));
  const named = tokens[at];
  if (verb < 0 || !named) return undefined;
  const isRun = is(tokens[verb], "invoking") && couldBeCommand(named.text);
  if (!FORMATTERS.has(named.text) && !(is(named, "literal") && (isRun || isCommand(named.text)))) return undefined;

  const afterRule = tokens.findIndex((token, index) => index > at && is(token, "reasons", "stop"));
  const others = tokens.slice(0, afterRule < 0 ? undefined : afterRule).filter((token) => token !== named);
  if (!others.some((token) => is(token, "afterEdit"))) return undefined;
  const literals = others.filter((token) => is(token, "literal")).map(({ text }) => text);
  const isAbsolute = literals.every(isPath) && !others.some((token) => is(token, "other"));
  return { kind: "after-edit", command: named.text, paths: literals.filter(isPath), isAbsolute };
}
