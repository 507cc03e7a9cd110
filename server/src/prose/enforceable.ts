/** Reads a statement into what a deny rule or a hook could enforce. */
import { derived } from "../base/memo";
import { INSTALL_COMMANDS } from "../commands/programs";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import { askIn, type Ask } from "./asks";
import { SLOT } from "./bans";
import { dutyIn, isMomentOf } from "./duties";
import type { Task } from "./duty-parts";
import { COMMANDS_OF_MOMENTS, type Moment } from "./moments";
import { has } from "./phrases";
import { prohibitionsIn, type Prohibition } from "./prohibitions";
import { ABSOLUTE, isFirm, strengthInContext, weakened, type Strength } from "./qualifiers";
import { isAsserted } from "./reading";
import type { Sentence } from "./sentence";

export { isFirm };

export type Enforceable =
  | Prohibition
  | Ask
  /** The command may be a tool's bare name. With no paths, it is for every file. */
  | (Strength & { readonly kind: "after-edit"; readonly command: string; readonly paths: readonly string[] })
  /** A task is named in words, as in "run the type check", and has a command only in some project. */
  | (Strength & {
      readonly kind: "check";
      readonly before: Moment;
      readonly commands: readonly string[];
      readonly tasks: readonly Task[];
    });

/** Longer than any rule. It bounds the work of reading one. */
const MAX_LENGTH = 600;

/** These stand for whatever follows a command, so that the ban is on all its uses. */
const ANY_ARGUMENTS = /^<(?:\.{3}|args?|arguments|options|flags|anything|any)>$/;
/** A check cannot be run with one of these in it. To a ban they are optional arguments. */
const SAMPLE_ARGUMENT = /(?<= )\[[\w -]+\]|\bpath\/to\b/;

/** One for each kind of thing that it forbids or demands. */
export function enforceablesOf(statement: Statement): readonly Enforceable[] {
  if (statement.text.length > MAX_LENGTH) return [];
  const wish = askIn(statement) ?? ruleOfDuty(statement);
  // What a sentence asks for is never banned by it, and a loose ban beside it is the same rule said the other way.
  const bans = prohibitionsIn(statement).filter(
    (ban) =>
      !wish ||
      (isFirm(ban) && !isGateOf(wish, ban) && !subjectsOf(ban).some((subject) => subjectsOf(wish).includes(subject))),
  );
  const rules: readonly Enforceable[] = wish ? [...bans, wish] : bans;
  if (rules.length === 0 || !isAsserted(statement)) return [];
  return rules.map((rule) => {
    const isRead = (label: Sentence) =>
      rule === wish && (rule.kind === "ask" ? has(label.tokens, "consent") : isMomentOf(statement, label));
    return weakened(rule, strengthInContext(statement, isRead), strengthOfSlots(rule));
  });
}

export const enforceableStatementsIn = derived((document: Document): readonly Statement[] =>
  document.statements().filter((statement) => enforceablesOf(statement).length > 0),
);

/** The commands and the paths that it forbids, asks about or has run. */
export function subjectsOf(rule: Enforceable): readonly string[] {
  if (rule.kind === "after-edit") return [rule.command];
  if (rule.kind === "ask") return [...rule.commands, ...rule.paths];
  return rule.kind === "protected-path" ? rule.paths : rule.commands;
}

/** "Never run `git push` unless the tests pass" asks for a check, and allows the push after it. */
const isGateOf = (wish: Enforceable, ban: Prohibition): boolean =>
  wish.kind === "check" &&
  wish.before !== "finish" &&
  !ban.isAbsolute &&
  !("branches" in ban) &&
  subjectsOf(ban).includes(COMMANDS_OF_MOMENTS[wish.before]);

function ruleOfDuty(statement: Statement): Enforceable | undefined {
  const duty = dutyIn(statement);
  if (!duty) return undefined;
  const { occasion, commands, tasks, strength } = duty;
  return occasion.moment === "edit"
    ? { kind: "after-edit", command: commands.join(" && "), paths: occasion.paths, ...strength }
    : { kind: "check", before: occasion.moment, commands, tasks, ...strength };
}

/** A step after an edit may have a place for the edited file. */
function strengthOfSlots(rule: Enforceable): Strength {
  const slot = (rule.kind === "after-edit" ? [] : subjectsOf(rule))
    .map((subject) => slotIn(subject) ?? (rule.kind === "check" ? SAMPLE_ARGUMENT.exec(subject)?.[0] : undefined))
    .find(Boolean);
  return slot === undefined ? ABSOLUTE : { isAbsolute: false, qualifier: slot, limit: "placeholder" };
}

/** A hook cannot tell a `<branch>` from any other operand. Only what follows "install" is always a package. */
function slotIn(subject: string): string | undefined {
  const match = SLOT.exec(subject);
  if (!match || ANY_ARGUMENTS.test(match[0])) return undefined;
  const [program, ...words] = subject.slice(0, match.index).split(" ");
  const isPackage =
    program !== "git" && words.at(-1) === "" && INSTALL_COMMANDS.has(words.findLast((word) => /^\w/.test(word)) ?? "");
  return isPackage ? undefined : match[0];
}
