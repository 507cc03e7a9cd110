/** The command line that would enforce one rule of the list. */
import { listAnswer, textAnswer } from "../refactor";
import { lineOf, type ListedRule } from "./rule-list";

const PLAIN_WORD = /^[\w./:@=+-]+$/;

/** For a POSIX shell. */
const quoted = (word: string): string => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

export const flagged = (flag: string, value: string): string[] =>
  value.startsWith("-") ? [`--${flag}=${value}`] : [`--${flag}`, value];

/** A `rulelens move` of the rule, whose file is spelled `shown`. */
export const moveCommandOf = (rule: ListedRule, shown: string, words: readonly string[]): string =>
  ["rulelens", "move", `${shown}:${lineOf(rule)}`, ...words].map(quoted).join(" ");

export function enforcingCommandOf(rule: ListedRule, shown: string, more: readonly string[]): string {
  const { code, answers } = rule;
  const flags: Record<string, readonly string[] | undefined> = code
    ? { to: ["hook"], code: code.code, import: code.imports, paths: code.paths, except: code.except }
    : {
        to: [textAnswer(answers, "mechanism") || "hook"],
        as: listAnswer(answers, "as"),
        command: listAnswer(answers, "commands"),
        paths: listAnswer(answers, "paths"),
      };
  const words = Object.entries(flags).flatMap(([flag, values = []]) => values.flatMap((value) => flagged(flag, value)));
  return moveCommandOf(rule, shown, [...words, ...more]);
}
