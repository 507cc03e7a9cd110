/** What a sentence means once the user has said which commands it is about. */
import { runs } from "../../../../hooks/commands";
import { overlaps, type Span } from "../../base/span";
import { code, listed } from "../../base/wording";
import { asksForSomething, isDuty, momentGatedBy, namesWithoutRunning } from "../../prose/duties";
import { momentOf } from "../../prose/enforceable";
import { says, sentenceOf } from "../../prose/sentence";
import { isTerm } from "../../prose/words";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Statement } from "../../syntax/statements";
import { namedWithoutBan, siblingsOf, withoutPlaceholders } from "./forbidden-commands";
import { rulesAt, sentenceAtCursor, statementsAround, type Rule } from "./rules-at";

const SAY_SO = "If the rule does forbid that, say so (`--as ban`).";

/** The rule of the kind that the sentence was read as, or why there is none. Undefined where there is no sentence. */
export function readingWith(file: MemoryFile, span: Span, commands: readonly string[]): Rule | string | undefined {
  const { read, statement } = sentenceAt(file, span, commands);
  if (!statement) return undefined;
  const given = { statement, file, isAbsolute: true };
  const gated = momentGatedBy(statement);
  if (gated && commands.every((command) => mayBeCheckOf(statement, command)))
    return { ...given, kind: "check", before: gated, commands, tasks: [] };
  if (read?.kind === "forbidden-command")
    return commands.map((command) => doubtAbout(command, read, span)).find(Boolean) ?? banOn(file, span, commands);
  const named = listed(commands.map((command) => code(command)));
  const before = read?.kind === "check" ? read.before : momentOf(statement.text);
  const noBan = `Rulelens does not read this sentence as a ban on a command, so it will not block ${named}. ${SAY_SO}`;
  if (!before && read?.kind !== "after-edit" && !says(statement.text, "afterEdit"))
    return `${noBan} If it asks for that, a hook can run it before a commit, a push or the end of a turn, or after an edit: name one of these in the sentence.`;
  const isOnlyNamed = namesWithoutRunning(statement, (literal) => commands.some((command) => runs(command, literal)));
  if (!read?.isAbsolute && (!isDuty(statement) || isOnlyNamed))
    return `${noBan} Nor does the sentence read as a duty, so no hook will run that. If it is one, word it as an order: "Always run …".`;
  if (before) return { ...given, kind: "check", before, commands, tasks: [] };
  const paths = read?.kind === "after-edit" ? read.paths : [];
  return { ...given, kind: "after-edit", command: commands.join(" && "), paths };
}

/** A step of the work with git that the sentence does not ask for is more likely meant to widen its ban. */
const mayBeCheckOf = (statement: Statement, command: string): boolean =>
  !/^(?:git|gh) /.test(command) ||
  (!/^git (?:commit|push)\b/.test(command) && namedWithoutBan([statement]).includes(command));

/** Undefined where there is no sentence. */
export function banOn(file: MemoryFile, span: Span, commands: readonly string[]): Rule | undefined {
  const { read, statement } = sentenceAt(file, span, commands);
  const isPush = read?.kind === "forbidden-command" && commands.every((command) => command.startsWith("git push"));
  const branches = isPush ? read.branches : undefined;
  return statement && { statement, file, isAbsolute: true, kind: "forbidden-command", commands, branches };
}

/** A ban that one of the commands breaks is meant before any other rule. Any other ban is meant only at the cursor. */
function sentenceAt(file: MemoryFile, span: Span, commands: readonly string[]) {
  const rules = rulesAt(file, span).filter(({ kind }) => kind !== "protected-path");
  const atCursor = sentenceAtCursor(file, span);
  const read =
    rules.find((rule) => rule.kind === "forbidden-command" && commands.some((command) => breaks(command, rule))) ??
    rules.find((rule) => rule.kind !== "forbidden-command" || rule.statement === atCursor);
  return { read, statement: read?.statement ?? atCursor ?? rules[0]?.statement };
}

const breaks = (typed: string, { commands }: Rule<"forbidden-command">): boolean =>
  commands.some((banned) => runs(withoutPlaceholders(typed), withoutPlaceholders(banned)));

const programOf = (command: string) => command.split(" ", 1)[0];

/** Why a typed command may be no part of a ban. Undefined if it is one. */
function doubtAbout(typed: string, ban: Rule<"forbidden-command">, selection: Span): string | undefined {
  const command = withoutPlaceholders(typed);
  const banned = ban.commands.map(withoutPlaceholders);
  if (banned.includes(command)) return undefined;
  // "Never run `npm install`; use `pnpm install`" asks for its second command.
  if (namedWithoutBan(ban.file.document.statements()).some((offered) => runs(offered, command)))
    return `The text names ${code(typed)} without forbidding it, so Rulelens will not block it. ${SAY_SO}`;
  if (breaks(typed, ban)) return undefined;
  // In "Never run `git push` without the checks", another command is likely to be those checks.
  if (!ban.isAbsolute)
    return `This ban has a condition, which ${code(typed)} may be there to meet, so Rulelens will not block it. ${SAY_SO}`;
  if (siblingsOf([ban]).includes(command)) return undefined;
  if (banned.some((narrower) => runs(narrower, command)))
    return `The rule forbids less than ${code(typed)}, so Rulelens will not block it. ${SAY_SO}`;
  const isOtherProgram = !banned.some((other) => programOf(other) === programOf(command));
  if (isOtherProgram || passageOf(ban, selection).some(asksForSomething) || isHintedAt(command, ban))
    return `The text does not forbid ${code(typed)}, and may ask for it, so Rulelens will not block it. ${SAY_SO}`;
  return undefined;
}

/** The ban's paragraph, the items that it is nested in or that are nested in it, and all that is selected with it. */
function passageOf(ban: Rule, selection: Span): Statement[] {
  const paragraph = statementsAround(ban);
  const others = ban.file.document
    .statements()
    .filter((other) => overlaps(other, selection) || other.leadIns.some((leadIn) => paragraph.includes(leadIn)));
  return [...ban.statement.leadIns, ...paragraph, ...others];
}

/** "Never run `make wipe`. The reset target is safer." gives no order, and yet wants `make reset`. */
function isHintedAt(command: string, ban: Rule<"forbidden-command">): boolean {
  const termsIn = (text: string) =>
    sentenceOf(text.replaceAll("`", ""))
      .words.filter(isTerm)
      .map(({ id }) => id);
  const banned = ban.commands.flatMap(termsIn);
  const inSection = ban.file.document
    .statements()
    .flatMap(({ section, text }) => (section === ban.statement.section ? termsIn(text) : []));
  return termsIn(command).some((term) => inSection.includes(term) && !banned.includes(term));
}
