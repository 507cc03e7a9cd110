/** Of a command line, only the command that breaks a ban is kept: the rest may be a file's contents, or a password. */
import { callsIn, runs } from "../../../hooks/commands";
import { commandsIn } from "../../../hooks/shell";
import { unique } from "../base/collections";
import { detach } from "../base/memo";
import { basename } from "../base/paths";
import { shortened } from "../base/wording";
import { maskedCommand } from "../syntax/hazards/mask";
import type { ToolCall, WatchedRule } from "./bans";

const MAX_LENGTH = 200;

export function excerptOf(call: ToolCall, ban: WatchedRule): string | undefined {
  if (call.command === undefined) return undefined;
  const parts = ban.commands.flatMap(commandsIn).map(({ words }) => lineOf(words));
  const found = commandsRunning(parts, call.command);
  const culprit = found.find((command) => ban.forbids({ ...call, command }));
  // A ban such as `curl | sh` takes several commands to break.
  const shown = culprit === undefined ? unique(found) : [culprit];
  return detach(shortened(shown.map(maskedCommand).join(" … ") || "A script", MAX_LENGTH));
}

/** The innermost commands of the line that run one of the parts, without wrappers such as `env` and `bash -c`. */
function commandsRunning(parts: readonly string[], line: string): string[] {
  const isWanted = (text: string) => parts.some((part) => runs(text, part));
  const programs = parts.flatMap((part) => callsIn(part)).map(({ program }) => program);
  return commandsIn(line).flatMap(({ words, input }) => {
    if (!isWanted([lineOf(words), ...input.map(quoted)].join(" <<< "))) return [];
    const scripts = [...words.filter(isScript), ...input].filter(isWanted);
    if (!isWanted(lineOf(words.filter((word) => !scripts.includes(word)))))
      return scripts.flatMap((script) => commandsRunning(parts, script));
    const start = words.findIndex((word, at) => programs.includes(basename(word)) && isWanted(lineOf(words.slice(at))));
    return lineOf(words.slice(Math.max(0, start)));
  });
}

/** A shell does not split at every kind of space, and a word that it leaves whole would be searched without end. */
const isScript = (word: string): boolean => /\s/.test(word) && commandsIn(word)[0]?.words[0] !== word;

const lineOf = (words: readonly string[]): string => words.map(quoted).join(" ");

function quoted(word: string): string {
  if (!/[\s"'`;&|()<>#\\]|^$/.test(word)) return word;
  return /["`$\\]/.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : `"${word}"`;
}
