/** What a sentence means once the user has said which commands it is about. */
import { runs } from "../../../../hooks/commands";
import { overlaps, type Span } from "../../base/span";
import { code, listed } from "../../base/wording";
import { strengthOfDuty } from "../../prose/duties";
import { occasionIn } from "../../prose/moments";
import { asksForSomething, isDuty, namesWithoutRunning } from "../../prose/orders";
import { ABSOLUTE } from "../../prose/qualifiers";
import { sentenceOf, tokensOf } from "../../prose/sentence";
import { isTerm } from "../../prose/words";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Statement } from "../../syntax/statements";
import { namedWithoutBan, siblingsOf, withoutPlaceholders } from "./forbidden-commands";
import { rulesAt, sentenceAtCursor, statementsAround, type Rule } from "./rules-at";

/** The rule of the kind that the sentence was read as, or why there is none. Undefined where there is no sentence. */
export function readingWith(file: MemoryFile, span: Span, commands: readonly string[]): Rule | string | undefined {
  const { read, statement } = sentenceAt(file, span, commands);
  if (!statement) return undefined;
  const given = { statement, file, isAbsolute: true, qualifier: read?.qualifier, limit: read?.limit };
  const occasion = occasionIn(tokensOf(statement.text));
  const moment = read?.kind === "check" ? read.before : read?.kind === "after-edit" ? "edit" : occasion?.moment;
  const named = listed(commands.map((command) => code(command)));
  const noBan = `Rulelens does not read this sentence as a ban on a command, so it will not block ${named}.`;
  if (read?.kind === "ask" && commands.every((command) => breaks(command, read)))
    return { ...read, ...given, commands };
  if (occasion?.isGate ? !commands.every((command) => mayBeCheckOf(statement, command)) : read?.kind === "ask")
    return noBan;
  if (read?.kind === "forbidden-command" && !occasion?.isGate)
    return commands.map((command) => doubtAbout(command, read, span)).find(Boolean) ?? banOn(file, span, commands);
  if (!moment) return noBan;
  const isOnlyNamed = namesWithoutRunning(statement, (literal) => commands.some((command) => runs(command, literal)));
  if (!read?.isAbsolute && !occasion?.isGate && (!isDuty(statement) || isOnlyNamed))
    return `${noBan} Nor does it read as an instruction to run it.`;
  const duty = { ...given, ...(!read && strengthOfDuty(statement)), isAbsolute: true };
  if (moment !== "edit") return { ...duty, kind: "check", before: moment, commands, tasks: [] };
  const paths = read?.kind === "after-edit" ? read.paths : (occasion?.paths ?? []);
  return { ...duty, kind: "after-edit", command: commands.join(" && "), paths };
}

/** Whether it is a duty with a moment, so that its kind needs no question. */
export const lacksOnlyCommand = (statement: Statement): boolean =>
  occasionIn(tokensOf(statement.text)) !== undefined && isDuty(statement);

/** A step of the work with git that the sentence does not ask for is more likely meant to widen its ban. */
const mayBeCheckOf = (statement: Statement, command: string): boolean =>
  !/^(?:git|gh) /.test(command) ||
  (!/^git (?:commit|push)\b/.test(command) && namedWithoutBan([statement]).includes(command));

/** Undefined where there is no sentence. */
export function banOn(file: MemoryFile, span: Span, commands: readonly string[]): Rule | undefined {
  const { read, statement } = sentenceAt(file, span, commands);
  const isPush = read?.kind === "forbidden-command" && commands.every((command) => command.startsWith("git push"));
  const branches = isPush ? read.branches : undefined;
  const { qualifier, limit } = read && (read.kind === "forbidden-command" || read.kind === "ask") ? read : ABSOLUTE;
  return (
    statement && { statement, file, isAbsolute: true, qualifier, limit, kind: "forbidden-command", commands, branches }
  );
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

const breaks = (typed: string, { commands }: Rule<"forbidden-command" | "ask">): boolean =>
  commands.some((banned) => runs(withoutPlaceholders(typed), withoutPlaceholders(banned)));

const programOf = (command: string) => command.split(" ", 1)[0];

/** Why a typed command may be no part of a ban. Undefined if it is one. */
function doubtAbout(typed: string, ban: Rule<"forbidden-command">, selection: Span): string | undefined {
  const command = withoutPlaceholders(typed);
  const banned = ban.commands.map(withoutPlaceholders);
  if (banned.includes(command)) return undefined;
  // "Never run `npm install`; use `pnpm install`" asks for its second command.
  if (namedWithoutBan(ban.file.document.statements()).some((offered) => runs(offered, command)))
    return `The text names ${code(typed)} without forbidding it, so Rulelens will not block it.`;
  if (breaks(typed, ban)) return undefined;
  // In "Never run `git push` without the checks", another command is likely to be those checks.
  if (!ban.isAbsolute)
    return `This ban has a condition, and ${code(typed)} may be how Claude meets it, so Rulelens will not block it.`;
  if (siblingsOf([ban]).includes(command)) return undefined;
  if (banned.some((narrower) => runs(narrower, command)))
    return `The rule forbids only some uses of ${code(typed)}, so Rulelens will not block it.`;
  const isOtherProgram = !banned.some((other) => programOf(other) === programOf(command));
  if (isOtherProgram || passageOf(ban, selection).some(asksForSomething) || isHintedAt(command, ban))
    return `The text does not forbid ${code(typed)}, and may ask for it, so Rulelens will not block it.`;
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
