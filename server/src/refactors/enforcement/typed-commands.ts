/** What a sentence means once the user has said which commands it is about. */
import { runs } from "../../../../hooks/commands.mjs";
import type { Span } from "../../base/span";
import { code, listed } from "../../base/wording";
import { BANS } from "../../language/polarity";
import { says } from "../../language/sentence";
import { momentOf } from "../../semantics/directives/enforceable";
import type { MemoryFile } from "../../snapshot/memory-files";
import { recommendedBeside, withoutPlaceholders } from "./forbidden-commands";
import { rulesAt, sentenceAtCursor, type Rule } from "./rules-at";

const SAY_SO = "If the rule does forbid that, say so (`--as ban`).";

/** The rule of the kind that the sentence was read as, or why there is none. Undefined where there is no sentence. */
export function readingWith(file: MemoryFile, span: Span, commands: readonly string[]): Rule | string | undefined {
  const { read, statement } = sentenceAt(file, span, commands);
  if (!statement) return undefined;
  if (read?.kind === "forbidden-command")
    return commands.map((command) => doubtAbout(command, read)).find(Boolean) ?? banOn(file, span, commands);
  const given = { statement, file, isAbsolute: true };
  const demands = !says(statement.text, ...BANS);
  const before = read?.kind === "check" ? read.before : demands ? momentOf(statement.text) : undefined;
  if (before) return { ...given, kind: "check", before, commands, tasks: [] };
  if (read?.kind === "after-edit" || (demands && says(statement.text, "afterEdit")))
    return {
      ...given,
      kind: "after-edit",
      command: commands.join(" && "),
      paths: read?.kind === "after-edit" ? read.paths : [],
    };
  const named = listed(commands.map((command) => code(command)));
  return (
    `Rulelens does not read this sentence as a ban on a command, so it will not block ${named}. ${SAY_SO} ` +
    "If it asks for that, a hook can run it before a commit, a push or the end of a turn, or after an edit: name one of these in the sentence."
  );
}

/** Undefined where there is no sentence. */
export function banOn(file: MemoryFile, span: Span, commands: readonly string[]): Rule | undefined {
  const { read, statement } = sentenceAt(file, span, commands);
  const isPush = read?.kind === "forbidden-command" && commands.every((command) => command.startsWith("git push"));
  const branches = isPush ? read.branches : undefined;
  return statement && { statement, file, isAbsolute: true, kind: "forbidden-command", commands, branches };
}

/** A ban in another sentence of the line or the section is meant only if one of the commands breaks it. */
function sentenceAt(file: MemoryFile, span: Span, commands: readonly string[]) {
  const rules = rulesAt(file, span).filter(({ kind }) => kind !== "protected-path");
  const atCursor = sentenceAtCursor(file, span);
  const read = rules.find(
    (rule) =>
      rule.kind !== "forbidden-command" ||
      rule.statement === atCursor ||
      commands.some((command) => breaks(command, rule)),
  );
  return { read, statement: read?.statement ?? atCursor ?? rules[0]?.statement };
}

const breaks = (typed: string, { commands }: Rule<"forbidden-command">): boolean =>
  commands.some((banned) => runs(withoutPlaceholders(typed), withoutPlaceholders(banned)));

/** Why a typed command may be no part of a ban. Undefined if it is one. */
function doubtAbout(typed: string, ban: Rule<"forbidden-command">): string | undefined {
  const command = withoutPlaceholders(typed);
  if (ban.commands.map(withoutPlaceholders).includes(command)) return undefined;
  // "Never run `npm install`; use `pnpm install`" asks for its second command.
  if (recommendedBeside(ban).some((offered) => runs(offered, command)))
    return `The text names ${code(typed)} without forbidding it, so Rulelens will not block it. ${SAY_SO}`;
  // In "Never run `git push` without the checks", another command is likely to be those checks.
  if (!ban.isAbsolute && !breaks(typed, ban))
    return `This ban has a condition, which ${code(typed)} may be there to meet, so Rulelens will not block it. ${SAY_SO}`;
  return undefined;
}
