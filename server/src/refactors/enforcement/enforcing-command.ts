/** The command line that would enforce one rule of the list. */
import type { ListedRule } from "../refactors/enforcement/rule-list";
import { listAnswer, textAnswer } from "../refactors/refactor";
import type { Call } from "./command";

const PLAIN_WORD = /^[\w./:@=+-]+$/;

/** For a POSIX shell. */
const quoted = (word: string): string => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** Undefined if the rule is enforced, or if the command would fail. */
export function enforcingCommandOf(
  { file, span, code, answers, enforcedBy, isRefused }: ListedRule,
  call: Call,
): string | undefined {
  if (enforcedBy !== undefined || isRefused) return undefined;
  const flags: Record<string, readonly string[] | undefined> = code
    ? { to: ["hook"], code: code.code, import: code.imports, paths: code.paths, except: code.except }
    : {
        to: [textAnswer(answers, "mechanism") || "hook"],
        as: listAnswer(answers, "as"),
        command: listAnswer(answers, "commands"),
        paths: listAnswer(answers, "paths"),
      };
  const words = Object.entries({ ...flags, "launch-dir": call.all("launch-dir") }).flatMap(([flag, values = []]) =>
    values.flatMap((value) => (value.startsWith("-") ? [`--${flag}=${value}`] : [`--${flag}`, value])),
  );
  const place = `${call.shown(file.path)}:${file.document.lines().lineAt(span.start) + 1}`;
  return ["rulelens", "move", place, ...words].map(quoted).join(" ");
}
