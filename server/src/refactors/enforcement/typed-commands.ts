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
  const { read, statement } = sentenceAt(file, span);
  if (!statement) return undefined;
  if (read?.kind === "forbidden-command") {
    const allowed = commands.find((command) => isOfferedInstead(command, read));
    return allowed === undefined
      ? banOn(file, span, commands)
      : `The text names ${code(allowed)} without forbidding it, so Rulelens will not block it. ${SAY_SO}`;
  }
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
  const { read, statement } = sentenceAt(file, span);
  const isPush = read?.kind === "forbidden-command" && commands.every((command) => command.startsWith("git push"));
  const branches = isPush ? read.branches : undefined;
  return statement && { statement, file, isAbsolute: true, kind: "forbidden-command", commands, branches };
}

/** A rule in another sentence of the line says nothing of the one at the cursor. */
function sentenceAt(file: MemoryFile, span: Span) {
  const rules = rulesAt(file, span).filter(({ kind }) => kind !== "protected-path");
  const atCursor = span.start === span.end ? sentenceAtCursor(file, span) : undefined;
  const read = atCursor ? rules.find(({ statement }) => statement === atCursor) : rules[0];
  return { read, statement: read?.statement ?? sentenceAtCursor(file, span) };
}

/** In "Never run `npm install`; use `pnpm install`", the second command is no part of the ban. */
function isOfferedInstead(typed: string, ban: Rule<"forbidden-command">): boolean {
  const command = withoutPlaceholders(typed);
  const isBanned = ban.commands.some((banned) => withoutPlaceholders(banned) === command);
  return !isBanned && recommendedBeside(ban).some((offered) => runs(offered, command));
}
